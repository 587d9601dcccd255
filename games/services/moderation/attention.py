"""Queries for the admin's front page: broken and overdue games, lost mail, stopped jobs."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Min, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.engine import snapshot
from games.engine.table import Rules
from games.models import Delivery, Game, Heartbeat
from games.services.timekeeping.outages import a_while_ago

# Reading every running game would take seconds on a large server. But nobody can move in a broken
# game, so it drifts to the front of the deadlines, and is among these before it is overdue.
GAMES_INSPECTED = 1000
LOST_MAIL_SHOWN_FOR = timedelta(days=7)
LONG_PAUSE = timedelta(days=14)


@dataclass(frozen=True)
class LastSeen:
    """When something last happened, and whether that is too long ago."""

    at: datetime | None
    is_late: bool


def overdue_games() -> QuerySet[Game]:
    """Return the games in which the sweep or a bot should have acted, and forgotten pauses."""
    before = a_while_ago()
    bot_is_stuck = Q(bot_due_at__isnull=False, turn_started_at__lt=before)
    return Game.objects.filter(
        Q(Q(deadline__lt=before) | bot_is_stuck, status=Game.Status.ACTIVE)
        | Q(status=Game.Status.PAUSED, paused_at__lt=timezone.now() - LONG_PAUSE)
    )


def broken_games() -> QuerySet[Game]:
    running = Game.objects.filter(status__in=[Game.Status.ACTIVE, Game.Status.PAUSED])
    broken = []
    for key, stored in running.order_by("deadline").values_list("pk", "snapshot")[:GAMES_INSPECTED]:
        try:
            snapshot.load(stored or {}, Rules(), seed="")
        except snapshot.UnreadableSnapshot:
            broken.append(key)
    return Game.objects.filter(pk__in=broken)


def lost_mail() -> QuerySet[Delivery]:
    return Delivery.objects.filter(
        channel=Delivery.Channel.MAIL,
        fate__in=[Delivery.Fate.FAILED, Delivery.Fate.BOUNCED],
        settled_at__gt=timezone.now() - LOST_MAIL_SHOWN_FOR,
    )


def oldest_unsent_mail() -> LastSeen:
    """Return since when mail should have been out. Mail held for its reader's sake is not late."""
    unsent = Delivery.objects.filter(
        Q(due_at__lte=timezone.now()) | Q(failing_since__isnull=False),
        channel=Delivery.Channel.MAIL,
        due_at__isnull=False,
    )
    since = unsent.aggregate(since=Min(Coalesce("failing_since", "due_at")))["since"]
    return LastSeen(since, since is not None and since < a_while_ago())


def last_beat(part: Heartbeat.Part) -> LastSeen:
    at = Heartbeat.objects.filter(part=part).values_list("at", flat=True).first()
    return LastSeen(at, at is None or at < a_while_ago())
