"""A turn's clock. Deadline and reminders follow from the turn's start and the pauses since.

The stored deadline is only a cache of that. So time is credited by recording a pause, pauses that
overlap count once, and nothing that is switched on and off again gains any.
"""

import heapq
from collections.abc import Iterator
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from games.models import Game, Pause
from games.services.running_time import Stop, after_running, at_most, stop_at, weekends
from games.services.wakeups import Job, wake
from madn_server.plain_sql import Select

# For each turn. A player whose mailbox refuses everything must not stall the table for good.
MOST_MAIL_CREDIT = timedelta(days=5)

_PAUSES = Select(
    Pause,
    """WHERE ends_at > %s
       AND (player_id IS NULL OR player_id = %s) AND (game_id IS NULL OR game_id = %s)""",
)


class Clock:
    """The clock of the turn under way in `game`."""

    def __init__(self, game: Game) -> None:
        seat = game.seat_on_turn
        assert seat is not None
        assert game.turn_started_at is not None
        self._game = game
        self._start = game.turn_started_at
        pauses = _PAUSES(self._start, seat.owner_id, game.pk)
        stops = sorted(Stop(p.starts_at, p.ends_at, p.reason) for p in pauses)
        mail = [stop for stop in stops if stop.reason == Pause.Reason.MAIL]
        others = [stop for stop in stops if stop.reason != Pause.Reason.MAIL]
        self._pauses = sorted([*others, *at_most(MOST_MAIL_CREDIT, self._start, mail)])

    @property
    def deadline(self) -> datetime:
        return self._when_used(100)

    @property
    def reminders(self) -> list[datetime]:
        return [self._when_used(percent) for percent in settings.MADN_REMINDER_PERCENTS]

    @property
    def current_stop(self) -> Stop | None:
        """Why and until when the clock stands still now, if it does."""
        return stop_at(timezone.now(), self._stops())

    def _when_used(self, percent: int) -> datetime:
        allowed = timedelta(seconds=self._game.turn_seconds + self._game.extra_seconds)
        return after_running(self._start, allowed * percent / 100, self._stops())

    def _stops(self) -> Iterator[Stop]:
        if not self._game.weekend_zone:
            return iter(self._pauses)
        zone = ZoneInfo(self._game.weekend_zone)
        return heapq.merge(self._pauses, weekends(zone, self._start, Pause.Reason.WEEKEND))


def schedule(game: Game) -> None:
    """Set the deadline and what is due next in a dealt game. The caller saves it."""
    game.due_at = game.bot_due_at = None
    seat = game.seat_on_turn
    if seat is None:
        game.deadline = None
    elif game.status != Game.Status.ACTIVE:
        return
    elif seat.bot:
        game.bot_due_at = timezone.now()
        game.deadline = game.bot_due_at + timedelta(seconds=game.turn_seconds)
        wake(Job.BOTS)
    else:
        clock = Clock(game)
        game.deadline = clock.deadline
        game.due_at = min([*clock.reminders[game.reminders_sent :], game.deadline])


def current_stop(game: Game) -> Stop | None:
    """Return why and until when the table waits for the person on turn, if their clock stands."""
    seat = game.seat_on_turn
    is_ticking = game.status == Game.Status.ACTIVE and seat and not seat.bot
    return Clock(game).current_stop if is_ticking else None
