"""How near a suit is to winning, and what each way of building on it gains.

The weights here, in `threats` and in `playout` were tuned together, by playouts against playouts.
"""

from functools import lru_cache
from typing import NamedTuple

from games.bots.strong.suits import (
    BLOCKED,
    BUILT,
    CLOSED,
    HELD,
    SUPERS,
    Suit,
    after_building,
    fitting,
    gone_bit,
    joker_room,
    length,
)
from games.engine.actions import Play, PlayPair
from games.engine.cards import HIGHEST, Card, Colour

CACHE_SIZE = 1 << 16

# What a position counts for if it is not filled by a number card in the hand, which counts 1.
MISSING_NUMBER = (0.035, 0.078, 0.036, 0.2, 0.27, 0.084)  # by position
MISSING_JOKER = 0.1
COLOUR_JOKER = 0.5
SUPER_JOKER = 0.39
WHEN_GONE = 0.066
WHEN_PAIRED = 0.16

FLATTENING = 0.84
BY_LENGTH = (1, 0.95, 1.3, 1.8, 2.5, 3.3, 1e6)
WHEN_BLOCKED = 0.44

_ONE, _JOKER = HELD[Card.R1], HELD[Card.RJ]


class Build(NamedTuple):
    """A way to begin building. `gain` and `supers` cover all the `cards` that it is to lay."""

    action: Play | PlayPair
    cards: int
    gain: float
    supers: int


@lru_cache(CACHE_SIZE)
def prospect(suit: Suit) -> float:
    """Return a weight that grows with the chance of completing this row first."""
    if suit & CLOSED:
        return 0.0
    weight: float = _ways(suit & ~BLOCKED) ** FLATTENING * BY_LENGTH[length(suit)]
    return weight * WHEN_BLOCKED if suit & BLOCKED else weight


@lru_cache(CACHE_SIZE)
def _ways(suit: Suit) -> float:
    """Sum over the ways to fill the rest of the row, each the product of its positions' counts."""
    built = length(suit)
    if built == HIGHEST:
        return 1.0
    held, gone = suit & 3 * (_ONE << 2 * built), suit & gone_bit(built + 1)
    # Forgetting the position just passed lets many suits share one cached answer.
    rest = suit - held - gone
    by_number = _ways(rest + BUILT[Card.R1])
    if held:
        return by_number
    by_number *= MISSING_NUMBER[built] * (WHEN_GONE if gone else 1)
    room = joker_room(suit)
    if room < 0:
        return by_number
    rest += BUILT[Card.RJ]
    by_joker = MISSING_JOKER * _ways(rest)
    if suit & 3 * _JOKER:
        by_joker += COLOUR_JOKER * _ways(rest - _JOKER)
    if suit >= SUPERS and built + 1 < HIGHEST:
        by_joker += SUPER_JOKER * _ways(rest - SUPERS)
    return by_number + by_joker * (1 if room else WHEN_PAIRED)


@lru_cache(CACHE_SIZE)
def builds(suit: Suit, colour: Colour) -> tuple[Build, ...]:
    """Return the ways to lay one or two cards on a row that is not blocked."""
    found = []
    for first in fitting(suit, colour, in_a_pair=True):
        after, supers = after_building(suit, first), int(first is Card.SJ)
        balanced = joker_room(after) >= 0
        if balanced:
            found.append(Build(Play(first, colour), 1, prospect(after) - prospect(suit), supers))
        for second in fitting(after, colour):
            action = Play(first, colour) if balanced else PlayPair(first, second, colour)
            gain = prospect(after_building(after, second)) - prospect(suit)
            found.append(Build(action, 2, gain, supers + (second is Card.SJ)))
    return tuple(found)


@lru_cache(CACHE_SIZE)
def freeing_cards(suit: Suit, colour: Colour) -> tuple[Card, ...]:
    """Return the held cards that could stay in a blocked row when it is freed."""
    return tuple(fitting(suit, colour))
