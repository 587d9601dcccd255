"""Choosing an action by trying the likeliest ones in the same guessed deals."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from games.bots.strong.guessing import guesses
from games.bots.strong.playout import DRAW, TAKE, Judge, lay_cards, play_turn, strength
from games.bots.strong.world import World
from games.engine.actions import Action, Discard, Draw, Move, Take
from games.engine.table import Phase
from games.engine.view import View

# The budget is counted in deals, never in seconds, so that a seeded game can be repeated.
STAGES = ((4, 12), (3, 12), (2, 24))  # how many options are still tried, and in how many new deals
HOPELESS = 0.5  # an option estimated this far below the best is not tried
TRUST = 0.08  # the weight of the estimate, which steadies a chance measured in few deals
DOUBT = 0.6  # an exponent that evens out strengths: a lead is less safe than it looks


@dataclass(slots=True)
class Option:
    action: Action
    estimate: float
    wins: float = 0.0
    deals: int = 0

    def merit(self) -> float:
        return self.wins / max(self.deals, 1) + TRUST * self.estimate


def choose(view: View, log: Sequence[Move], rng: random.Random) -> Action:
    """Return the next action of the seat on turn."""
    assert view.turn is not None
    worlds = guesses(view, log, rng)
    options = _options(next(worlds), view.turn.phase)
    return _best(options, worlds).action


def _options(world: World, phase: Phase) -> list[Option]:
    """Return the actions worth trying, the likeliest first, and one only for each outcome."""
    judge = Judge(world)
    if phase is Phase.DISCARD:
        rated = judge.discards()
    else:
        rated = [(0.0, DRAW)]
        if world.discard:
            taking = judge.taking()
            rated = [(min(0.0, -taking), DRAW), (min(0.0, taking), TAKE)]
        if phase is Phase.LAY:
            rated += judge.lays()
    rated.sort(key=lambda pair: -pair[0])
    options: dict[object, Option] = {}
    for gain, action in rated:
        estimate = (gain - rated[0][0]) / max(1.0, rated[0][0])
        if estimate > -HOPELESS:
            options.setdefault(_outcome(world, action), Option(action, estimate))
    return list(options.values())


def _outcome(world: World, action: Action) -> object:
    """Two cards laid in either order come to the same, which is not worth trying twice."""
    if isinstance(action, Draw | Take | Discard):
        return action
    after = world.copy()
    after.apply(action)
    lay_cards(after)
    return tuple(suit for suits in after.suits.values() for suit in suits.values())


def _best(options: list[Option], worlds: Iterator[World]) -> Option:
    for survivors, deals in STAGES:
        options = options[:survivors]
        if len(options) == 1:
            break
        for world in islice(worlds, deals):
            for option in options:
                option.wins += _chance(world.copy(), option.action)
                option.deals += 1
        options.sort(key=Option.merit, reverse=True)
    return options[0]


def _chance(world: World, action: Action) -> float:
    """Play on from `action` to the end of its seat's next turn; return that seat's chance."""
    seat = world.seat
    world.apply(action)
    if world.seat == seat and not world.winner:
        play_turn(world, may_lay=not isinstance(action, Draw | Take))
    # Playing on for longer costs more and chooses no better, as the luck of the draw takes over.
    for _ in world.suits:
        if world.winner:
            break
        play_turn(world)
    if world.winner:
        return float(world.winner == seat)
    odds: dict[int, float] = {each: strength(world, each) ** DOUBT for each in world.suits}
    return odds[seat] / sum(odds.values())
