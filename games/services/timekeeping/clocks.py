"""A turn's clock. Deadline and reminders follow from the turn's start and the pauses since.

The stored deadline is only a cache of that. So time is credited by recording a pause, pauses that
overlap count once, and nothing that is switched on and off again gains any.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.models import Game, Pause
from games.models.statements import PAUSES
from games.services.background.wakeups import Job, wake
from games.services.timekeeping.running_time import Stop, after_running, at_most, stop_at, weekends

# For each turn. A player whose mailbox refuses everything must not stall the table for good.
MOST_MAIL_CREDIT = timedelta(days=5)


class Clock:
    """The clock of the turn under way in `game`."""

    def __init__(self, game: Game) -> None:
        assert game.turn_started_at is not None
        self._game = game
        self._start = game.turn_started_at
        game.turn_pauses = game.turn_pauses or _ask_for_pauses(game)
        stops = sorted(Stop(p.starts_at, p.ends_at, p.reason) for p in game.turn_pauses())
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
    game.due_at = game.bot_due_at = game.turn_pauses = None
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
    return Clock(game).current_stop if _is_ticking(game) else None


def read_pauses(games: Iterable[Game]) -> None:
    """Read the pauses of many games' clocks in one query."""
    starts = {g: g.turn_started_at for g in games if g.turn_started_at and _is_ticking(g)}
    if not starts:
        return
    pauses = Pause.objects.filter(
        Q(player=None) | Q(player__in={*map(_owner_on_turn, starts)}),
        Q(game=None) | Q(game__in=[*starts]),
        ends_at__gt=min(starts.values()),
    )
    for game, start in starts.items():
        own = [
            pause
            for pause in pauses
            if pause.ends_at > start
            and pause.player_id in (None, _owner_on_turn(game))
            and pause.game_id in (None, game.pk)
        ]
        game.turn_pauses = own.copy


def read_pauses_ahead(game: Game) -> None:
    """Let what `current_stop` needs travel with the commit."""
    if game.turn_pauses is None and _is_ticking(game):
        game.turn_pauses = _ask_for_pauses(game)


def _ask_for_pauses(game: Game) -> Callable[[], list[Pause]]:
    return PAUSES.queue(game.turn_started_at, _owner_on_turn(game), game.pk)


def _is_ticking(game: Game) -> bool:
    seat = game.seat_on_turn
    return game.status == Game.Status.ACTIVE and seat is not None and not seat.bot


def _owner_on_turn(game: Game) -> int | None:
    assert game.seat_on_turn is not None
    return game.seat_on_turn.owner_id
