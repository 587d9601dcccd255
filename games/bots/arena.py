"""Seeded matches between bots, in which the challenger plays each deal from every seat."""

import random
import signal
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from multiprocessing import get_context
from statistics import NormalDist

from games.bots import roster
from games.bots.roster import Bot
from games.engine.actions import Action, Draw, Move
from games.engine.rules import legal_actions
from games.engine.state import apply, deal
from games.engine.table import Rules
from games.engine.view import View

RANDOM = "random"  # picks uniformly among the legal actions; a yardstick, not a bot to play against
ENTRANTS = [*map(str, Bot), RANDOM]
CONFIDENCE = 0.95


@dataclass(frozen=True, slots=True)
class Result:
    """One game. The CPU seconds are those of each turn that the challenger played."""

    seat: int
    winner: int | None
    turn_seconds: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Match:
    challenger: str
    opponent: str
    players: int
    deals: int
    seed: str

    @property
    def games(self) -> int:
        return self.deals * self.players

    def results(self, processes: int) -> Iterator[Result]:
        """Yield every game's result, in an order that does not depend on `processes`."""
        if processes == 1:
            yield from map(self.play, range(self.games))
            return
        # A fork would inherit the caller's threads and connections.
        with get_context("spawn").Pool(min(processes, self.games), _leave_ctrl_c_to_parent) as pool:
            yield from pool.imap(self.play, range(self.games))

    def play(self, game: int) -> Result:
        number, seat = game // self.players, game % self.players + 1
        state = deal(Rules(), self.players, f"{self.seed}:{number}")
        rng = random.Random(f"{self.seed}:{number}:{seat}")
        logs: dict[int, list[Move]] = {each: [] for each in state.table.seats}
        seconds: dict[int, float] = {}
        while turn := state.table.turn:
            entrant = self.challenger if turn.seat == seat else self.opponent
            started = time.process_time()
            action = _choose(entrant, state.view(turn.seat), logs[turn.seat], rng)
            if turn.seat == seat:
                seconds[turn.number] = seconds.get(turn.number, 0) + time.process_time() - started
            state, move = apply(state, turn.seat, action)
            for reader, log in logs.items():
                hidden = isinstance(action, Draw) and reader != move.seat
                log.append(Move(move.seat, action) if hidden else move)
        return Result(seat, next(iter(state.table.finished), None), tuple(seconds.values()))


@dataclass(frozen=True, slots=True)
class Score:
    """The challenger's side of a match. A stalemate is no win."""

    games: int
    wins: int
    stalemates: int
    turn_seconds: list[float]

    @classmethod
    def of(cls, results: Sequence[Result]) -> "Score":
        return cls(
            games=len(results),
            wins=sum(result.winner == result.seat for result in results),
            stalemates=sum(result.winner is None for result in results),
            turn_seconds=[seconds for result in results for seconds in result.turn_seconds],
        )

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.stalemates

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's interval for the win rate.

        It takes the games as independent. Swapping seats cancels some luck, so it errs wide.
        """
        z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
        centre = self.wins + z**2 / 2
        spread = z * sqrt(self.wins * (1 - self.win_rate) + z**2 / 4)
        scale = self.games + z**2
        return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def _leave_ctrl_c_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _choose(entrant: str, view: View, log: Sequence[Move], rng: random.Random) -> Action:
    if entrant == RANDOM:
        return rng.choice(legal_actions(view))
    return roster.choose(Bot(entrant), view, log, rng)
