import pytest
from django.core.cache import cache
from redis import RedisError

from games.services.rates import BATCH_SIZE, BusyRate, tallies

pytestmark = pytest.mark.usefixtures("clock")

RATE = BusyRate("test", limit=95, seconds=60)


def passing(uses):
    return sum(not RATE.count("ada") for _ in range(uses))


def test_one_process_lets_exactly_the_limit_pass():
    assert passing(200) == 95
    assert RATE.count("ben") == 0


def test_another_process_learns_of_the_limit_within_one_batch():
    assert passing(100) == 95
    tallies.cache_clear()
    assert passing(100) == BATCH_SIZE - 1


def test_without_the_cache_everything_passes(monkeypatch):
    def fail(*args):
        raise RedisError

    monkeypatch.setattr(cache, "add", fail)
    assert passing(200) == 200
