"""Limits on signing in.

They are counted in the database and not in the cache, so that they hold across processes and
while Redis is down. They never ask whether an address has an account, so they cannot tell.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import ngettext

from accounts.errors import OverQuota
from accounts.models import Attempt
from accounts.models.code import keyed_digest

WINDOW = timedelta(minutes=15)


@dataclass(frozen=True)
class Limit:
    """`per_pair` is the lowest, so that one stranger cannot lock an address's owner out."""

    action: str
    per_pair: int
    per_address: int
    per_client: int

    def count(self, address: str, client: str) -> Attempt:
        """Count an attempt or raise `OverQuota`. Call it outside any transaction that may fail."""
        # Written before it is counted, so that racing attempts see each other.
        attempt = Attempt.objects.create(
            action=self.action, address=keyed_digest(address.lower()), client=keyed_digest(client)
        )
        if settings.MADN_RATE_LIMITS and (wait := self._wait(attempt)):
            attempt.delete()
            minutes = math.ceil(wait / 60)
            detail = ngettext(
                "That was too many tries. Please wait a minute.",
                "That was too many tries. Please wait %(minutes)d minutes.",
                minutes,
            )
            raise OverQuota(detail % {"minutes": minutes}, wait)
        return attempt

    @contextmanager
    def counting_failure(self, address: str, client: str) -> Iterator[None]:
        """Count an attempt unless the block gets through without an exception."""
        attempt = self.count(address, client)
        yield
        attempt.delete()

    def _wait(self, attempt: Attempt) -> int:
        since = timezone.now() - WINDOW
        recent = Attempt.objects.filter(action=self.action, at__gt=since).order_by("-at")
        address, client = Q(address=attempt.address), Q(client=attempt.client)
        limits = {
            address & client: self.per_pair,
            address: self.per_address,
            client: self.per_client,
        }
        in_the_way = [
            older.at for who, limit in limits.items() for older in recent.filter(who)[limit:][:1]
        ]
        return math.ceil((max(in_the_way, default=since) - since).total_seconds())


CODE_MAILS = Limit("code mail", per_pair=4, per_address=10, per_client=40)
GUESSES = Limit("guess", per_pair=5, per_address=25, per_client=60)
