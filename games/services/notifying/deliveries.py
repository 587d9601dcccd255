"""The states of a delivery, by mail or webhook: queued, retried and settled."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Delivery, Event, ReplyToken, Webhook, new_token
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
    if event.recipient and event.policy.feed:
        # Locked, or deleting a webhook could fail the move that is queuing a post for it.
        webhooks = event.recipient.webhooks.select_for_update(no_key=True).filter(enabled=True)
        for webhook in webhooks.order_by("pk"):
            queue_post(event, webhook)


def queue_post(event: Event, webhook: Webhook) -> Delivery:
    wake(Job.WEBHOOKS)
    return Delivery.objects.create(
        event=event, channel=Delivery.Channel.WEBHOOK, webhook=webhook, due_at=timezone.now()
    )


def delay_mail(event: Event, delay: timedelta) -> None:
    """Make the event's mail due after `delay` from now, if it is still queued."""
    queued = event.deliveries.filter(channel=Delivery.Channel.MAIL, fate=Delivery.Fate.QUEUED)
    queued.update(due_at=timezone.now() + delay)
    if not delay:
        wake(Job.MAIL)


def postpone(delivery: Delivery, until: datetime) -> None:
    delivery.due_at = until
    delivery.save(update_fields=["due_at"])


@transaction.atomic
def record_tokens(delivery: Delivery, meanings: dict[str, dict[str, Any]]) -> bool:
    """Store what each of a mail's reply tokens stands for, before the mail leaves.

    An earlier attempt may have arrived. If it gave a token another meaning, this is a new mail:
    queue it under a new key, and return False.
    """
    earlier = ReplyToken.objects.in_bulk(meanings)
    for key, token in earlier.items():
        if any(getattr(token, field) != value for field, value in meanings[key].items()):
            delivery.key, delivery.due_at = new_token(), timezone.now()
            delivery.save(update_fields=["key", "due_at"])
            return False
    player = delivery.event.recipient
    ReplyToken.objects.bulk_create(
        ReplyToken(token=key, player=player, address="" if player else delivery.address, **meaning)
        for key, meaning in meanings.items()
        if key not in earlier
    )
    return True


def note_trouble(delivery: Delivery, detail: str) -> None:
    """Note on a sent mail what a bounce said, which was no reason to stop mail to its address."""
    Delivery.objects.filter(pk=delivery.pk, fate=Delivery.Fate.SENT).update(detail=detail)


def wipe_data(event: Event) -> None:
    Event.objects.filter(pk=event.pk).update(data={})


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
