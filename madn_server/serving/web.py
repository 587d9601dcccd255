"""The web processes, run by granian."""

import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import import_string
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from madn_server.serving.children import start_as_child
from madn_server.serving.options import local_url

SHUTDOWN_SECONDS = 5


def free_address(host: str, port: int) -> str:
    """Return the IP address of `host`, after making sure that nothing listens on the port.

    Granian shares ports, so a second server would start silently and get half of the requests.
    """
    try:
        # IPv4 first: that is what `localhost` means to most clients.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.create_server(address, family=family):
            return str(address[0])
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]
        raise ImproperlyConfigured(
            f"Cannot listen on {host}, port {port}: {reason}. Choose another --host or --port."
        ) from None


def serve(
    address: str, port: int, workers: int, threads: int, on_ready: Callable[[], None]
) -> None:
    """Run the web processes until a signal says to stop."""
    server = Granian(
        f"{__name__}:load_application",
        factory=True,
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=threads,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=SHUTDOWN_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {}, "loggers": {}},  # use Django's handlers
    )
    if hangup := getattr(signal, "SIGHUP", None):
        # Granian would reload, and so outlive the terminal that it was started in.
        under_nohup = signal.getsignal(hangup) == signal.SIG_IGN
        server.on_startup(lambda: signal.signal(hangup, signal.SIG_IGN if under_nohup else _stop))
    threading.Thread(target=_await_listening, args=(address, port, on_ready), daemon=True).start()
    server.serve()


def load_application() -> WSGIApplication:
    """Set up a web process. It is spawned, so its settings have not been read yet."""
    os.environ["MADN_DATABASE_POOL"] = "on"
    start_as_child()
    application: WSGIApplication = import_string(settings.WSGI_APPLICATION)
    return application


def _stop(*args: object) -> None:
    signal.raise_signal(signal.SIGTERM)


def _await_listening(address: str, port: int, on_ready: Callable[[], None]) -> None:
    host = urlsplit(local_url(address, port)).hostname
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.02)
        else:
            return on_ready()
