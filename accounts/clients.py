"""Who makes a request: the signed-in player, and the network address."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from django.http import HttpRequest

from accounts.models import User


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def player_of(request: HttpRequest) -> User:
    """Return who is calling a view that needs a sign-in or a token."""
    assert isinstance(request.user, User)
    return request.user


def client_of(request: HttpRequest) -> str:
    """Return the caller's address. With IPv6 that is its network, since everyone has a /64."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:  # A proxy named no address. All such callers count as one.
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
