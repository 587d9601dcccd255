"""Seeing a request as it reached the reverse proxy."""

from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse


class ProxyMiddleware:
    """Sets the client's address and scheme once, so that no other code reads a proxy's headers."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        meta = request.META
        forwarded_for = meta.get("HTTP_X_FORWARDED_FOR")
        if forwarded_for and (client := _client(meta.get("REMOTE_ADDR", ""), forwarded_for)):
            meta["REMOTE_ADDR"] = str(client)
        if settings.MADN_BASE_URL.startswith("https:"):
            meta["wsgi.url_scheme"] = "https"
        return self.get_response(request)


def _client(peer: str, forwarded_for: str) -> IPv4Address | IPv6Address | None:
    """Walk back through our own proxies. Whatever stands before them the client wrote itself."""
    client = _address(peer)
    hops = forwarded_for.split(",")
    while client and hops and any(client in network for network in settings.MADN_TRUSTED_PROXIES):
        if not (earlier := _address(hops.pop())):
            break
        client = earlier
    return client


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
