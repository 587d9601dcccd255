"""Who is behind a request."""

from ipaddress import IPv6Address, IPv6Network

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
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        long_form = IPv6Address(address)
    except ValueError:
        return address
    return str(long_form.ipv4_mapped or IPv6Network((int(long_form), 64), strict=False))
