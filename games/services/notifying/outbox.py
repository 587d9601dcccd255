"""Writing down who must hear of what, in the transaction that makes it true."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import (
    FEED_KINDS,
    Delivery,
    Event,
    EventKind,
    Game,
    Pause,
    ReplyToken,
    Seat,
    Webhook,
)
from games.models.statements import ENABLED_WEBHOOKS
from games.services.background.wakeups import Job, wake
from games.services.notifying import mail_times
from madn_server import plain_sql

NOT_MAILED = {EventKind.STARTED, EventKind.CHAT}
# These go out at once whatever the player's preferences: asked for, or too important to hold.
ALWAYS_MAILED = {
    EventKind.WEBHOOK_OFF,
    EventKind.ANSWER,
    EventKind.ACCOUNT,
    EventKind.MODERATED,
    EventKind.REPORTED,
}


FIRST_RETRY = timedelta(seconds=5)
SLOWEST_RETRY = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=5)


def tell_seat(seat: Seat, kind: EventKind, **data: Any) -> Event | None:
    """Tell the seat's owner, if it has one. `data` must be JSON."""
    if seat.owner is None or seat.is_unwanted_invitation:
        return None
    return tell(seat.owner, kind, seat=seat, **data)


def tell_table(game: Game, kind: EventKind, *, but: Seat | None = None, **data: Any) -> None:
    """Tell everyone who sits at the game or has yet to answer its invitation."""
    for seat in game.seat_list:
        if seat != but and seat.status != Seat.Status.DECLINED:
            tell_seat(seat, kind, **data)


def tell(
    player: User | None,
    kind: EventKind,
    *,
    seat: Seat | None = None,
    address: str = "",
    **data: Any,
) -> Event:
    """Record an event and queue its mail, for the player or else for `address`."""
    game = seat.game if seat else None
    event = Event(
        kind=kind,
        recipient=player,
        game=game,
        seat=seat,
        turn=game.turn_number if game else None,
        data=data,
    )
    webhooks = ENABLED_WEBHOOKS.queue(player.pk) if player and kind in FEED_KINDS else list
    plain_sql.insert(event)
    now = timezone.now()
    if player is None or kind in ALWAYS_MAILED:
        queue_mail(event, now, address)
    elif kind in (EventKind.TURN, EventKind.REMINDER):
        announce_deadline(event, player)
    elif kind not in NOT_MAILED and player.mail_mode != User.MailMode.NONE:
        queue_mail(event, mail_times.after_quiet_hours(player, now, None), address)
    for webhook in webhooks():
        queue_post(event, webhook)
    return event


def queue_mail(event: Event, due_at: datetime, address: str = "") -> None:
    if due_at <= timezone.now():
        wake(Job.MAIL)
    plain_sql.append(Delivery(event=event, due_at=due_at, address=address))


def queue_post(event: Event, webhook: Webhook) -> Delivery:
    wake(Job.WEBHOOKS)
    return Delivery.objects.create(
        event=event, channel=Delivery.Channel.WEBHOOK, webhook=webhook, due_at=timezone.now()
    )


def settle(delivery: Delivery, fate: Delivery.Fate, detail: str = "") -> None:
    delivery.fate, delivery.detail = fate, _clip(detail)
    delivery.due_at, delivery.settled_at = None, timezone.now()
    plain_sql.update(delivery, "fate", "detail", "due_at", "settled_at", "address")


def settle_all(deliveries: QuerySet[Delivery], fate: Delivery.Fate) -> None:
    queued = deliveries.filter(fate=Delivery.Fate.QUEUED)
    queued.update(fate=fate, due_at=None, settled_at=timezone.now())


@transaction.atomic
def supersede_other_digests(digest: Delivery) -> bool:
    """Let this digest stand for all that are queued. False if another has got there first."""
    player = User.objects.locked().get(pk=digest.event.recipient_id or 0)
    digests = Delivery.objects.filter(event__recipient=player, event__kind=EventKind.DIGEST)
    if not digests.filter(pk=digest.pk, fate=Delivery.Fate.QUEUED).exists():
        return False
    settle_all(digests.exclude(pk=digest.pk), Delivery.Fate.SUPERSEDED)
    return True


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


def announce_deadline(event: Event, player: User) -> None:
    """Queue the mail for a turn or a reminder, in the way and at the time the player prefers."""
    now = timezone.now()
    assert event.game is not None
    assert event.game.deadline is not None
    deadline, is_reminder = event.game.deadline, event.kind == EventKind.REMINDER
    match player.mail_mode:
        case User.MailMode.DIGEST:
            usual = mail_times.next_digest(player, now)
            if not (is_reminder and _knows_deadline(event, player)):
                _queue_digest(player, min(usual, mail_times.latest_notice(now, deadline)))
            elif usual < deadline:
                _queue_digest(player, usual)
        case User.MailMode.REMINDERS if not is_reminder:
            pass
        case User.MailMode.EVERY_TURN | User.MailMode.REMINDERS:
            if is_reminder:
                drop_turn_mail(event.game)
            queue_mail(event, mail_times.after_quiet_hours(player, now, deadline))


def drop_turn_mail(game: Game) -> None:
    """Let a turn mail that still waits make way for a newer one."""
    mails = Delivery.objects.filter(
        channel=Delivery.Channel.MAIL, event__game=game, event__kind=EventKind.TURN
    )
    settle_all(mails, Delivery.Fate.SUPERSEDED)


def _knows_deadline(event: Event, player: User) -> bool:
    """Whether a mail has shown this turn since the last vacation, whose end may have moved."""
    shown = ReplyToken.objects.filter(seat=event.seat, turn=event.turn or 0)
    vacations = player.pauses.filter(reason=Pause.Reason.VACATION)
    last = shown.order_by("created_at").last()
    return last is not None and not vacations.filter(ends_at__gte=last.created_at).exists()


def _queue_digest(player: User, due_at: datetime) -> None:
    """Queue a digest for `due_at`. Any that is sent before then supersedes it."""
    queue_mail(Event.objects.create(kind=EventKind.DIGEST, recipient=player), due_at)
