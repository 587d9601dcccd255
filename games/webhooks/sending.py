"""Sending the outbox's webhook deliveries.

Each webhook is served by at most one thread, and the job that starts the threads does not wait for
them. So a slow receiver holds up neither another receiver nor a worker.
"""

import json
import logging
import threading
from datetime import datetime, timedelta
from http import HTTPStatus

import standardwebhooks
from django.conf import settings
from django.db import connections
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Delivery, Webhook
from games.services.background import Job, wake
from games.services.notifying import deliveries, webhooks
from games.services.notifying.feed import describe
from games.webhooks.transport import PostFailed, post

logger = logging.getLogger(__name__)

MAX_THREADS = 32
# After this a webhook with a backlog gives its thread up, and queues behind the others.
THREAD_TIME = timedelta(seconds=5)
SWITCH_OFF_AFTER = timedelta(days=3)
_THREAD_NAME = "webhook"


def start_due_posts() -> int:
    """Start a thread for each webhook that has something due, and return how many."""
    now = timezone.now()
    ready = Webhook.objects.filter(pk__in=_due().values("webhook"), resting_until__lte=now)
    room = max(MAX_THREADS - len(_threads()), 0)
    started = 0
    for webhook in ready.order_by("resting_until")[:room]:
        if _claim(webhook, _lease_end()):
            threading.Thread(target=_run_thread, args=(webhook,), name=_THREAD_NAME).start()
            started += 1
    return started


def finish_posts() -> None:
    """Wait for this process's threads."""
    for thread in _threads():
        thread.join()


def _threads() -> list[threading.Thread]:
    return [t for t in threading.enumerate() if t.name == _THREAD_NAME and t.is_alive()]


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(channel=Delivery.Channel.WEBHOOK, due_at__lte=timezone.now())


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.MADN_LEASE_SECONDS)


def _claim(webhook: Webhook, until: datetime) -> bool:
    """Claim the webhook until then. Return False if another worker has claimed it first."""
    unchanged = Webhook.objects.filter(pk=webhook.pk, resting_until=webhook.resting_until)
    webhook.resting_until = until
    return bool(unchanged.update(resting_until=until))


def _run_thread(webhook: Webhook) -> None:
    try:
        _claim(webhook, _post_all(webhook))
        # The wake-up for a delivery that came in just now has found the webhook resting.
        if _due().filter(webhook=webhook).exists():
            wake(Job.WEBHOOKS)
    except Exception:
        logger.exception("Serving the webhook %s failed", webhook.pk)
    finally:
        connections.close_all()


def _post_all(webhook: Webhook) -> datetime:
    """Post in order until nothing is due, a post fails or time is up. Return when to come back."""
    queued = (
        Delivery.objects.filter(webhook=webhook)
        .select_related("event__seat", "webhook__owner")
        .order_by("pk")
    )
    time_is_up = timezone.now() + THREAD_TIME
    while timezone.now() < time_is_up and (delivery := (queued & _due()).first()):
        if not _claim(webhook, _lease_end()):
            raise TimeoutError("the lease has run out")
        _deliver(delivery)
        if delivery.due_at:
            return delivery.due_at
    return timezone.now()


def _deliver(delivery: Delivery) -> None:
    webhook, now = delivery.webhook, timezone.now()
    assert webhook is not None
    if not (webhook.enabled and webhook.owner.may_play):
        deliveries.settle(delivery, Delivery.Fate.SUPERSEDED)
        return
    try:
        status = _post_signed(delivery, webhook)
        outcome = f"HTTP {status}"
    except PostFailed as failure:
        status, outcome = 0, str(failure)

    stored = Webhook.objects.filter(pk=webhook.pk)
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        deliveries.settle(delivery, Delivery.Fate.SENT, outcome)
        stored.exclude(failing_since=None).update(failing_since=None)
    elif status == HTTPStatus.GONE or now - (webhook.failing_since or now) >= SWITCH_OFF_AFTER:
        deliveries.settle(delivery, Delivery.Fate.FAILED, outcome)
        webhooks.give_up(webhook)
    else:
        deliveries.retry_later(delivery, outcome)
        stored.filter(failing_since=None).update(failing_since=now)


def _post_signed(delivery: Delivery, webhook: Webhook) -> int:
    body, now = json.dumps(describe(delivery.event)), timezone.now()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "madn-server",
        "webhook-id": delivery.key,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(webhook.secret).sign(delivery.key, now, body),
    }
    return post(webhook.url, body.encode(), headers)
