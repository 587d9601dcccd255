"""When the mail for a turn goes out: at once, after quiet hours, or in a digest."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.models import (
    DEADLINE_KINDS,
    Delivery,
    Event,
    EventKind,
    Game,
    Pause,
    ReplyToken,
)
from games.services.clocks import next_local
from games.services.notifying.deliveries import queue_mail, settle_all

LONGEST_NOTICE = timedelta(hours=12)


def announce_deadline(event: Event, player: User) -> None:
    """Queue the mail for a turn or a reminder, in the way and at the time the player prefers."""
    now = timezone.now()
    assert event.game is not None
    assert event.game.deadline is not None
    deadline, is_reminder = event.game.deadline, event.kind == EventKind.REMINDER
    match player.mail_mode:
        case User.MailMode.DIGEST:
            usual = next_digest(player, now)
            if not (is_reminder and _knows_deadline(event, player)):
                _queue_digest(player, min(usual, latest_notice(now, deadline)))
            elif usual < deadline:
                _queue_digest(player, usual)
        case User.MailMode.REMINDERS if not is_reminder:
            pass
        case User.MailMode.EVERY_TURN | User.MailMode.REMINDERS:
            if is_reminder:
                drop_turn_mail(event.game)
            queue_mail(event, after_quiet_hours(player, now, deadline))


def drop_turn_mail(game: Game) -> None:
    """Supersede the game's queued turn mail, since a newer one follows."""
    mails = Delivery.objects.filter(
        channel=Delivery.Channel.MAIL, event__game=game, event__kind=EventKind.TURN
    )
    settle_all(mails, Delivery.Fate.SUPERSEDED)


@transaction.atomic
def supersede_other_digests(digest: Delivery) -> bool:
    """Supersede the player's other queued digests. Return False if one has superseded this."""
    player = User.objects.locked().get(pk=digest.event.recipient_id or 0)
    digests = Delivery.objects.filter(event__recipient=player, event__kind=EventKind.DIGEST)
    if not digests.filter(pk=digest.pk, fate=Delivery.Fate.QUEUED).exists():
        return False
    settle_all(digests.exclude(pk=digest.pk), Delivery.Fate.SUPERSEDED)
    return True


def reconsider_held_mail(player: User) -> None:
    """Queue what is held back anew, by the player's preferences and deadlines as they are now."""
    held = Delivery.objects.filter(
        channel=Delivery.Channel.MAIL,
        event__recipient=player,
        event__kind__in=DEADLINE_KINDS,
        due_at__gt=timezone.now(),
        failing_since=None,
    )
    games = set(held.values_list("event__game", flat=True))
    settle_all(held, Delivery.Fate.SUPERSEDED)
    turns = player.events.filter(
        kind__in=DEADLINE_KINDS,
        game__in=Game.objects.on_turn_of(player),
        turn=F("game__turn_number"),
    )
    latest = {event.game_id: event for event in turns.order_by("pk")}
    for game_id, event in latest.items():
        if game_id in games or None in games:  # a digest stands for all games
            announce_deadline(event, player)


def _knows_deadline(event: Event, player: User) -> bool:
    """Whether a mail has shown this turn since the last vacation, whose end may have moved."""
    shown = ReplyToken.objects.filter(seat=event.seat, turn=event.turn or 0)
    vacations = player.pauses.filter(reason=Pause.Reason.VACATION)
    last = shown.order_by("created_at").last()
    return last is not None and not vacations.filter(ends_at__gte=last.created_at).exists()


def _queue_digest(player: User, due_at: datetime) -> None:
    """Queue a digest for `due_at`. Any that is sent before then supersedes it."""
    queue_mail(Event.objects.create(kind=EventKind.DIGEST, recipient=player), due_at)


def after_quiet_hours(player: User, now: datetime, deadline: datetime | None) -> datetime:
    """Return the end of the player's quiet hours, or `now` outside them or if that is too late."""
    if player.quiet_from is None or player.quiet_until is None:
        return now
    end = next_local(player.quiet_until, player.zone, now)
    is_quiet = end < next_local(player.quiet_from, player.zone, now)
    in_time = deadline is None or end <= latest_notice(now, deadline)
    return end if is_quiet and in_time else now


def next_digest(player: User, now: datetime) -> datetime:
    return next_local(player.digest_at, player.zone, now)


def latest_notice(now: datetime, deadline: datetime) -> datetime:
    """Return how long a mail may be held: it must leave a quarter of the time, or half a day."""
    return deadline - min((deadline - now) / 4, LONGEST_NOTICE)
