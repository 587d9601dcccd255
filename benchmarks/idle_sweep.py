"""Prints the median seconds that the jobs on the sweep's schedule take to find nothing to do."""

import statistics
import timeit

import django

import madn_server  # noqa: F401 - names the settings

django.setup()

from games.jobs import periodic_jobs
from games.services.background import Job


def sweep() -> None:
    done = [routine.run() for job, routine in periodic_jobs().items() if job != Job.PRUNE]
    assert not any(done), "something was due"


if __name__ == "__main__":
    print(statistics.median(timeit.repeat(sweep, number=1, repeat=100)))
