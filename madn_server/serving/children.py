"""What every child process of `madn serve` does first."""

import multiprocessing
import os
import signal
import threading

import django


def start_as_child() -> None:
    """Load Django, and never outlive the parent."""
    django.setup()
    threading.Thread(target=_follow_parent, name="orphan-watch", daemon=True).start()


def _follow_parent() -> None:
    # A parent that is killed cannot stop its children, and they would keep its port.
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
