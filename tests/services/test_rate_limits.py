import pytest
from django.core.cache import cache
from redis import RedisError

from games.services.rate_limits import Rate

pytestmark = pytest.mark.usefixtures("clock")

RATE = Rate("test", limit=95, seconds=60)


def passing(uses):
    return sum(not RATE.count("ada") for _ in range(uses))


def test_exactly_the_limit_passes():
    assert passing(200) == 95
    assert RATE.count("ben") == 0


def test_the_limit_lifts_when_it_says(clock):
    passing(95)
    clock.shift(RATE.count("ada") - 1)
    assert passing(1) == 0
    clock.shift(1)
    assert passing(200) == 95


def test_without_the_cache_everything_passes(monkeypatch):
    def fail(*args):
        raise RedisError

    monkeypatch.setattr(cache, "incr", fail)
    assert passing(200) == 200
