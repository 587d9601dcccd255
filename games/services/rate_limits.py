"""Rate limits, counted in the cache. Without the cache they let everything pass."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone
from redis import RedisError

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Rate:
    name: str
    limit: int
    seconds: int

    def count(self, who: object) -> int:
        """Count one use. Return 0 if it is allowed, else the seconds until the next one is."""
        if not settings.MADN_RATE_LIMITS:
            return 0
        window, elapsed = divmod(int(timezone.now().timestamp()), self.seconds)
        return self.seconds - elapsed if self._count_up(who, window) > self.limit else 0

    def _count_up(self, who: object, window: int) -> int:
        """Return the window's new total, or 0 if the cache cannot tell."""
        key = f"rate:{self.name}:{who}:{window}"
        try:
            with suppress(ValueError):  # the window's first use
                return cache.incr(key)
            return 1 if cache.add(key, 1, 2 * self.seconds) else cache.incr(key)
        except (RedisError, ValueError) as error:  # ValueError: the key was evicted in between
            logger.warning("The %s limit is not enforced: %s", self.name, error)
            return 0
