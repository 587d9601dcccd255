"""Telling apart those who are not signed in."""

from ipaddress import IPv6Address, IPv6Network

from django.http import HttpRequest


def client_of(request: HttpRequest) -> str:
    """Return the caller's address. With IPv6 that is its network, since everyone has a /64."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        long_form = IPv6Address(address)
    except ValueError:
        return address
    return str(long_form.ipv4_mapped or IPv6Network((int(long_form), 64), strict=False))
