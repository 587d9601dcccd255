"""Forgetting old mail. Games and their logs are kept for good."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Delivery, Event

BATCH_SIZE = 500


def prune() -> int:
    cutoff = timezone.now() - timedelta(days=settings.MADN_KEEP_MAIL_DAYS)
    events = Event.objects.filter(created_at__lt=cutoff)
    return _delete(events.exclude(deliveries__fate=Delivery.Fate.QUEUED))


def _delete(rows: QuerySet[Any]) -> int:
    """Delete in short transactions, so that no move waits for long on SQLite."""
    count = 0
    while keys := list(rows.values_list("pk", flat=True)[:BATCH_SIZE]):
        rows.model._default_manager.filter(pk__in=keys).delete()
        count += len(keys)
    return count
