"""The short cuts that the web server takes to Postgres and Redis."""

import pytest

from madn_server.cache import CountingCache
from tests.journeys.processes import wait_until

OTHERS = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"


def test_a_connection_that_postgres_has_ended_fails_no_request(stack):
    stack.serve()
    ada = stack.adduser("Ada")
    ada.get("me/")

    assert stack.query(f"SELECT pg_terminate_backend(pid, 5000) FROM {OTHERS}")

    assert ada.get("me/")["name"] == "Ada"


def test_counting_in_redis_keeps_the_expiry_and_makes_no_key(stack):
    cache = CountingCache(stack.env["REDIS_URL"], {})
    with pytest.raises(ValueError, match="no key"):
        cache.incr("uses")
    assert cache.add("uses", 1, timeout=1)
    assert [cache.incr("uses"), cache.incr("uses", 3)] == [2, 5]
    wait_until(lambda: cache.get("uses") is None, "the count to expire")
