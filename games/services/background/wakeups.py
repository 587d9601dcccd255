"""Telling Celery that something is due. A lost wake-up only delays it until the next sweep."""

import atexit
import logging
import os
import queue
import threading
import time
from enum import StrEnum, auto
from functools import cache

from celery import current_app
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

# Wake-ups that come this soon after one another are merged. Each costs about as much as a move.
PAUSE_SECONDS = 0.1


class Job(StrEnum):
    """Each is a Celery task and a queue of this name."""

    MAILBOX = auto()
    REPLIES = auto()
    CLOCKS = auto()
    SUSPENSIONS = auto()
    BOTS = auto()
    MAIL = auto()
    WEBHOOKS = auto()
    PRUNE = auto()


def wake(job: Job) -> None:
    """Have the job run once the transaction has committed. Never waits for Redis."""
    if settings.REDIS_URL:
        transaction.on_commit(lambda: _waker(os.getpid()).put(job))


_Wanted = queue.SimpleQueue[Job | None]  # None: the process is ending


@cache
def _waker(process_id: int) -> _Wanted:
    """Start this process's publishing thread. Threads do not survive a fork, hence the key."""
    wanted = _Wanted()
    thread = threading.Thread(target=_publish, args=(wanted,), name="waker", daemon=True)
    thread.start()

    @atexit.register
    def flush() -> None:
        """Give a short command's wake-ups a moment to get out."""
        wanted.put(None)
        thread.join(timeout=2)

    return wanted


def _publish(wanted: _Wanted) -> None:
    jobs: set[Job | None] = set()
    while None not in jobs:
        jobs = {wanted.get()}
        while not wanted.empty():
            jobs.add(wanted.get())
        for job in filter(None, jobs):
            try:
                current_app.send_task(job, queue=job, expires=settings.MADN_SWEEP_SECONDS)
            except Exception as error:
                logger.warning("Could not wake the %s job: %s", job, error)
        time.sleep(PAUSE_SECONDS)
