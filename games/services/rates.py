"""Rate limits, counted in the cache. Without the cache they let everything pass."""

import logging
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone
from redis import RedisError

logger = logging.getLogger(__name__)

BATCH_SIZE = 10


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
        return self._add(who, window, 1)

    def _add(self, who: object, window: int, uses: int) -> int:
        """Return the window's new total, or 0 if the cache cannot tell."""
        key = f"rate:{self.name}:{who}:{window}"
        try:
            return uses if cache.add(key, uses, 2 * self.seconds) else cache.incr(key, uses)
        except (RedisError, ValueError) as error:  # ValueError: the key was evicted in between
            logger.warning("The %s limit is not enforced: %s", self.name, error)
            return 0


class BusyRate(Rate):
    """For what every request counts: a process tells the cache only of every tenth use.

    So nobody is refused early, and each further process lets a few uses too many pass.
    """

    def _count_up(self, who: object, window: int) -> int:
        tally = tallies(self.name, window)[who]
        tally.untold += 1
        if tally.untold >= BATCH_SIZE:
            uses, tally.untold = tally.untold, 0
            tally.total = self._add(who, window, uses)
        return tally.total + tally.untold


@dataclass(slots=True)
class _Tally:
    total: int = 0  # of all processes, when this one last asked
    untold: int = 0


@lru_cache(maxsize=2)
def tallies(name: str, window: int) -> defaultdict[object, _Tally]:
    return defaultdict(_Tally)
