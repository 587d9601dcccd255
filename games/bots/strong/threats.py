"""What the opponents' rows mean for a seat: where to block, what to keep, what not to give away."""

from functools import lru_cache
from typing import NamedTuple

from games.bots.strong.suits import BLOCKED, Suit, joker_room, length
from games.engine.cards import HIGHEST, Card, Colour

DANGER = (0, 0.055, 0.17, 0.3, 1.2, 1.3)  # by length
DANGER_IN_HANDS = 0.3
WHEN_BLOCKED = 0.65
CROWD = 1.2  # how fast blocking loses its worth with more opponents

BLOCK = 1.5
WHEN_NO_JOKER_FREES = 1.6
KEEP_BLOCKER = 0.076
KEEP_NEXT_BLOCKER = 0.078
GIFT_NEXT, GIFT_LATER, GIFT_SIX = 1.1, 0.14, 0.49

COLOURS = tuple(Colour)
_NUMBERED = {(card.colour, card.number or 0): card for card in Card}


class Target(NamedTuple):
    """A row that can be blocked. `rival` counts the opponents from 0."""

    rival: int
    colour: Colour
    blockers: frozenset[Card]
    gain: float


class Threats(NamedTuple):
    targets: list[Target]
    keep: list[float]  # by number: the worth of holding such a card to block with
    gifts: dict[Card, float]  # the harm of discarding the card


@lru_cache(1 << 12)
def threats(rows: tuple[Suit, ...]) -> Threats:
    """Weigh the opponents' rows: for each opponent, the `ROW_BITS` of its four suits."""
    dangers = [DANGER[length(row)] * (WHEN_BLOCKED if row & BLOCKED else 1) for row in rows]
    total = DANGER_IN_HANDS + sum(dangers)
    crowd = (len(rows) / len(COLOURS)) ** CROWD
    found = Threats([], [0.0] * (HIGHEST + 1), {})
    keep, gifts = found.keep, found.gifts
    for index, row in enumerate(rows):
        if not row:
            continue
        rival, colour = index // len(COLOURS), COLOURS[index % len(COLOURS)]
        share, position = dangers[index] / total, length(row) + 1
        for card, harm in _wanted(colour, position):
            gifts[card] = gifts.get(card, 0.0) + share * harm
        share /= crowd
        if position + 1 < HIGHEST:
            keep[position + 1] = max(keep[position + 1], share * KEEP_NEXT_BLOCKER)
        if position < HIGHEST and not row & BLOCKED:
            keep[position] = max(keep[position], share * KEEP_BLOCKER)
            room = joker_room(row) > 0
            gain = share * BLOCK * (1 if room else WHEN_NO_JOKER_FREES)
            found.targets.append(Target(rival, colour, _blockers(colour, position, room), gain))
    return found


@lru_cache
def _wanted(colour: Colour, position: int) -> list[tuple[Card, float]]:
    later = [
        (_NUMBERED[colour, number], GIFT_SIX if number == HIGHEST else GIFT_LATER)
        for number in range(position + 1, HIGHEST + 1)
    ]
    return [(_NUMBERED[colour, position], GIFT_NEXT), *later]


@lru_cache
def _blockers(colour: Colour, position: int, jokers: bool) -> frozenset[Card]:
    return frozenset(
        card
        for card in Card
        if card.colour not in (colour, None)
        and (jokers if card.is_joker else card.number == position)
    )
