"""One POST to a URL that a player chose.

This uses `http.client` because it hands over the socket: the connection goes to the very address
that was checked, and a timer can cut off a receiver that answers one byte at a time.
"""

import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit, urlunsplit

from django.conf import settings
from requests_hardened.ip_filter import InvalidIPAddress, get_ip_address

# For connecting, and again for the whole exchange.
TIME_LIMIT_SECONDS = 5.0


class PostFailed(Exception):
    """The message is for the webhook's owner, and holds nothing that the receiver sent."""


def post(url: str, body: bytes, headers: dict[str, str]) -> int:
    """Return the answer's status. Redirects are not followed, and no answer's body is read."""
    parts = urlsplit(url)
    host, is_secure = parts.hostname or "", parts.scheme == "https"
    port = parts.port or (443 if is_secure else 80)
    try:
        with (
            socket.create_connection(_target(host, port), TIME_LIMIT_SECONDS) as plain,
            _time_limit(plain),
            closing(HTTPConnection(host, port)) as connection,
        ):
            connection.sock = (
                _tls().wrap_socket(plain, server_hostname=host) if is_secure else plain
            )
            path = urlunsplit(("", "", parts.path or "/", parts.query, ""))
            connection.request("POST", path, body, {"Host": parts.netloc, **headers})
            with connection.getresponse() as response:
                return response.status
    except InvalidIPAddress:
        raise PostFailed("the address is not public") from None
    except (socket.gaierror, UnicodeError):
        raise PostFailed("the host name is unknown") from None
    except TimeoutError:
        raise PostFailed("no answer in time") from None
    except ssl.SSLError:
        raise PostFailed("TLS failed") from None
    except (OSError, HTTPException):
        raise PostFailed("no connection, or no HTTP answer") from None


def _target(host: str, port: int) -> tuple[str, int]:
    if settings.MADN_WEBHOOK_TARGETS == "any":
        return host, port
    address, _ = get_ip_address(host, port, allow_loopback=False)
    return str(address), port


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


@contextmanager
def _time_limit(sock: socket.socket) -> Iterator[None]:
    expired = threading.Event()

    def cut_off() -> None:
        expired.set()
        with suppress(OSError):
            twin.shutdown(socket.SHUT_RDWR)

    # A duplicate, since TLS takes the original over.
    with sock.dup() as twin:
        timer = threading.Timer(TIME_LIMIT_SECONDS, cut_off)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if expired.is_set():
                raise TimeoutError
