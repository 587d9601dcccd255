"""The background jobs without Celery: one child process, with a thread for each job."""

import logging
import multiprocessing
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from django.db import close_old_connections, connections

from madn_server.serving.children import start_as_child

if TYPE_CHECKING:
    from games.jobs import Routine

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2
RETRY_SECONDS = 2
# Work that is cut off after this comes up again when its lease ends.
GRACE_SECONDS = 3


@contextmanager
def jobs_running() -> Iterator[None]:
    """Keep a job process alive for as long as the block runs."""
    child = _start_child()
    stopping = threading.Event()

    def supervise() -> None:
        nonlocal child
        while not stopping.wait(RETRY_SECONDS):
            if not child.is_alive():
                logger.error("The job process ended with status %s. Restarting.", child.exitcode)
                child = _start_child()

    supervisor = threading.Thread(target=supervise, name="job-supervisor", daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
        child.terminate()
        child.join(GRACE_SECONDS + 1)
        child.kill()


def repeat(name: str, routine: "Routine", stopping: threading.Event) -> None:
    """Run one job again and again, whatever it raises, until `stopping` is set."""
    while not stopping.is_set():
        try:
            close_old_connections()
            routine.run()
        except Exception:
            logger.exception("The %s job failed", name)
            stopping.wait(min(RETRY_SECONDS, routine.every_seconds))
        else:
            stopping.wait(POLL_SECONDS if routine.urgent else routine.every_seconds)
    connections.close_all()


def _start_child() -> multiprocessing.Process:
    child = multiprocessing.Process(target=_run_jobs, name="madn-jobs")
    child.start()
    return child


def _run_jobs() -> None:
    # Ctrl-C reaches the whole process group. The parent decides when this process ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    start_as_child()
    from games.jobs import routines  # noqa: PLC0415 - models need Django to be loaded

    threads = [
        threading.Thread(target=repeat, args=(job, routine, stopping), name=job, daemon=True)
        for job, routine in routines().items()
    ]
    for thread in threads:
        thread.start()
    stopping.wait()
    deadline = time.monotonic() + GRACE_SECONDS
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
