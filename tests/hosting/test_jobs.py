"""The loop that stands in for Celery."""

import threading
from concurrent.futures import ThreadPoolExecutor

from games.jobs import Routine
from madn_server.serving import jobs


def test_a_job_that_hangs_or_fails_holds_up_no_other(monkeypatch, caplog):
    monkeypatch.setattr(jobs, "POLL_SECONDS", 0.001)
    monkeypatch.setattr(jobs, "RETRY_SECONDS", 0.001)
    stopping, polls, failures = threading.Event(), threading.Semaphore(0), threading.Semaphore(0)
    hourly_runs = []

    def fail():
        failures.release()
        raise OSError("no luck")

    routines = {
        "hanging": Routine(stopping.wait, 3600, urgent=True),
        "failing": Routine(fail, 3600),
        "hourly": Routine(lambda: hourly_runs.append(1), 3600),
        "urgent": Routine(polls.release, 3600, urgent=True),
    }
    with ThreadPoolExecutor(len(routines)) as pool:
        for name, routine in routines.items():
            pool.submit(jobs.repeat, name, routine, stopping)
        repeated = [each.acquire(timeout=30) for each in (polls, failures) * 5]
        stopping.set()

    assert all(repeated)
    assert len(hourly_runs) <= 1
    assert "The failing job failed" in caplog.text
