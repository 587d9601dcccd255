"""A mail or a post on its way: queued, tried again, and settled."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import FEED_KINDS, Delivery, Event, Webhook
from games.services.background import Job, wake

FIRST_RETRY = timedelta(seconds=5)
SLOWEST_RETRY = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=5)


def queue_mail(event: Event, due_at: datetime, address: str = "") -> None:
    if due_at <= timezone.now():
        wake(Job.MAIL)
    Delivery.objects.create(event=event, due_at=due_at, address=address)


def queue_posts(event: Event) -> None:
    """Queue the event for each of its recipient's webhooks, if it is of a kind that they get."""
    if event.recipient and event.kind in FEED_KINDS:
        # Locked, or deleting a webhook could fail the move that is queuing a post for it.
        webhooks = event.recipient.webhooks.select_for_update(no_key=True).filter(enabled=True)
        for webhook in webhooks.order_by("pk"):
            queue_post(event, webhook)


def queue_post(event: Event, webhook: Webhook) -> Delivery:
    wake(Job.WEBHOOKS)
    return Delivery.objects.create(
        event=event, channel=Delivery.Channel.WEBHOOK, webhook=webhook, due_at=timezone.now()
    )


def settle(delivery: Delivery, fate: Delivery.Fate, detail: str = "") -> None:
    delivery.fate, delivery.detail = fate, _clip(detail)
    delivery.due_at, delivery.settled_at = None, timezone.now()
    # Not `save`, which raises if the recipient has been erased meanwhile.
    Delivery.objects.filter(pk=delivery.pk).update(
        fate=fate,
        detail=delivery.detail,
        due_at=None,
        settled_at=delivery.settled_at,
        address=delivery.address,
    )


def settle_all(deliveries: QuerySet[Delivery], fate: Delivery.Fate) -> None:
    queued = deliveries.filter(fate=Delivery.Fate.QUEUED)
    queued.update(fate=fate, due_at=None, settled_at=timezone.now())


def retry_later(delivery: Delivery, detail: str) -> None:
    """Note a failure that may pass. Waits double, and after some days the delivery has failed."""
    now = timezone.now()
    delivery.failing_since = delivery.failing_since or now
    if now - delivery.failing_since >= GIVE_UP_AFTER:
        settle(delivery, Delivery.Fate.FAILED, detail)
        return
    delivery.due_at = now + min(FIRST_RETRY * 2 ** min(delivery.failures, 10), SLOWEST_RETRY)
    delivery.failures += 1
    delivery.detail = _clip(detail)
    delivery.save(update_fields=["due_at", "failures", "failing_since", "detail"])


def _clip(detail: str) -> str:
    return " ".join(detail.replace("\0", "").split())[:200]
