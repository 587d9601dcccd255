"""The Redis cache, in which every API request is counted."""

from typing import Any

from django.core.cache.backends.redis import RedisCache

_ADD_IF_THERE = (
    "return redis.call('EXISTS', KEYS[1]) == 1 and redis.call('INCRBY', KEYS[1], ARGV[1])"
)


class CountingCache(RedisCache):
    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        """Take one round trip, where Django takes two."""
        key = self.make_and_validate_key(key, version)
        count: int | None = self._cache.get_client(write=True).eval(_ADD_IF_THERE, 1, key, delta)
        if count is None:
            raise ValueError(f"There is no key {key!r}.")
        return count
