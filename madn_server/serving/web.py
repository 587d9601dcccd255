"""The web processes, run by granian."""

import signal
import socket
import threading
import time
import weakref
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer

from madn_server.serving.children import start_as_child
from madn_server.serving.options import local_url

SHUTDOWN_SECONDS = 5
IDLE_THREAD_SECONDS = 600  # the most that granian allows

_this_thread = threading.local()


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
            blocking_threads_idle_timeout=IDLE_THREAD_SECONDS,
            websockets=False,
            respawn_failed_workers=True,
            workers_kill_timeout=SHUTDOWN_SECONDS,
            log_level=LogLevels.error,
            log_dictconfig={"handlers": {}, "loggers": {}},  # use Django's handlers
        )
        self._on_ready = on_ready

    def run(self) -> None:
        """Serve until a signal says to stop."""
        self.serve(target_loader=_load, wrap_loader=False)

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


def _load() -> WSGIApplication:
    start_as_child()
    connection.settings_dict["QUERY_SECONDS"] = settings.MADN_QUERY_SECONDS
    connection_created.connect(close_with_thread)
    return get_internal_wsgi_application()


class _ThreadEnd:
    """Is dropped with its thread's local data."""


def close_with_thread(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """Granian ends idle threads, whose connections would stay open until garbage is collected."""
    _this_thread.end = _ThreadEnd()
    weakref.finalize(_this_thread.end, connection.connection.close)
