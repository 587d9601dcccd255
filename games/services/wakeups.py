"""Telling Celery that something is due. A lost wake-up only delays it until the next sweep."""

import logging
import os
import queue
import threading
from enum import StrEnum, auto
from functools import cache

from celery import current_app
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)


class Job(StrEnum):
    """Each is a Celery task and a queue of this name."""

    MAILBOX = auto()
    REPLIES = auto()
    CLOCKS = auto()
    BOTS = auto()
    MAIL = auto()
    WEBHOOKS = auto()
    PRUNE = auto()


def wake(job: Job) -> None:
    """Have the job run once the transaction has committed. Never waits for Redis."""
    if settings.REDIS_URL:
        transaction.on_commit(lambda: _waker(os.getpid()).put(job))


@cache
def _waker(process_id: int) -> "queue.SimpleQueue[Job]":
    """Start this process's publishing thread. Threads do not survive a fork, hence the key."""
    wanted: queue.SimpleQueue[Job] = queue.SimpleQueue()
    threading.Thread(target=_publish, args=(wanted,), name="waker", daemon=True).start()
    return wanted


def _publish(wanted: "queue.SimpleQueue[Job]") -> None:
    while True:
        jobs = {wanted.get()}
        while not wanted.empty():
            jobs.add(wanted.get())
        for job in jobs:
            try:
                current_app.send_task(job, queue=job, expires=settings.MADN_SWEEP_SECONDS)
            except Exception as error:
                logger.warning("Could not wake the %s job: %s", job, error)
