"""Working off due rows, safely beside any number of other workers."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

logger = logging.getLogger(__name__)

BATCH_SIZE = 50


def work_off(rows: QuerySet[Any], work: Callable[[Any], object], field: str = "due_at") -> int:
    """Call `work` with the key of each row that is due, until none is left. Return how many.

    A row is claimed by moving its due time one lease ahead, and `work` sets the next due time or
    none. So a row whose work raises, or whose worker dies, comes up again after the lease, and
    meanwhile holds up no other.
    """
    lease = timedelta(seconds=settings.MADN_LEASE_SECONDS)
    pending = rows.order_by(field).values_list("pk", field)
    count = 0
    while batch := list(pending.filter(**{f"{field}__lte": timezone.now()})[:BATCH_SIZE]):
        for key, due_at in batch:
            unclaimed = rows.filter(pk=key, **{field: due_at})
            if not unclaimed.update(**{field: timezone.now() + lease}):
                continue
            count += 1
            try:
                work(key)
            except Exception:
                logger.exception("Work on %s %s failed", rows.model._meta.model_name, key)
    return count
