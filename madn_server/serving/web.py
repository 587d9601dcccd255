"""The web processes, run by granian."""

import selectors
import signal
import socket
import time
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

from django.core.exceptions import ImproperlyConfigured
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer
from psycopg import Connection
from psycopg_pool import ConnectionPool

from madn_server.serving.children import start_as_child
from madn_server.serving.options import local_url

# How long a request waits for a database connection before it is answered with 503.
POOL_TIMEOUT_SECONDS = 2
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


class WebServer(MPServer):
    def __init__(
        self, address: str, port: int, workers: int, threads: int, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(
            "madn_server.wsgi:application",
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
        self._on_ready = on_ready

    def run(self) -> None:
        """Serve until a signal says to stop."""
        self.serve(target_loader=partial(_load, self.blocking_threads), wrap_loader=False)

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        hangup = getattr(signal, "SIGHUP", None)
        under_nohup = hangup and signal.getsignal(hangup) == signal.SIG_IGN
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        if hangup:
            # Granian would reload, and so outlive the terminal that it was started in.
            signal.signal(hangup, signal.SIG_IGN if under_nohup else self.signal_handler_interrupt)
        while not self.main_loop_interrupt.is_set():
            if self._is_listening():
                self._on_ready()
                return
            time.sleep(0.02)

    def _is_listening(self) -> bool:
        url = urlsplit(local_url(self.bind_addr, self.bind_port))
        try:
            with socket.create_connection((url.hostname, self.bind_port), timeout=1):
                return True
        except OSError:
            return False


def _load(threads: int) -> WSGIApplication:
    start_as_child()
    if connection.vendor == "postgresql":
        _use_pool(threads)
    return get_internal_wsgi_application()


def _use_pool(size: int) -> None:
    """Only web processes pool: a pool must not cross a fork, and Celery closes it per task."""
    connection.settings_dict["CONN_MAX_AGE"] = 0
    connection.settings_dict["OPTIONS"]["pool"] = {
        "min_size": 1,
        "max_size": size,
        "timeout": POOL_TIMEOUT_SECONDS,
        # The default backs off for minutes, and would miss a database that has come back.
        "reconnect_timeout": POOL_TIMEOUT_SECONDS,
    }
    connection.pool._check = _check_if_spoken_to  # type: ignore[attr-defined]


def _check_if_spoken_to(idle: Connection[Any]) -> None:
    """Spare each request a round trip: a server that ends a connection says so, or hangs up."""
    with selectors.DefaultSelector() as selector:
        selector.register(idle.fileno(), selectors.EVENT_READ)
        if selector.select(timeout=0):
            ConnectionPool.check_connection(idle)
