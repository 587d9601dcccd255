"""The 56 cards."""

from enum import StrEnum
from typing import Self

HIGHEST = 6


class Colour(StrEnum):
    RED = "R"
    YELLOW = "Y"
    GREEN = "G"
    BLUE = "B"


class Card(StrEnum):
    """A card is its code. Jokers have no number, and the super joker has no colour either."""

    R1, R2, R3, R4, R5, R6, RJ = "R1", "R2", "R3", "R4", "R5", "R6", "RJ"
    Y1, Y2, Y3, Y4, Y5, Y6, YJ = "Y1", "Y2", "Y3", "Y4", "Y5", "Y6", "YJ"
    G1, G2, G3, G4, G5, G6, GJ = "G1", "G2", "G3", "G4", "G5", "G6", "GJ"
    B1, B2, B3, B4, B5, B6, BJ = "B1", "B2", "B3", "B4", "B5", "B6", "BJ"
    SJ = "SJ"

    def __init__(self, code: str) -> None:
        self.is_joker = code[1] == "J"
        self.colour = None if code == "SJ" else Colour(code[0])
        self.number = None if self.is_joker else int(code[1])

    @classmethod
    def numbered(cls, colour: Colour, number: int) -> Self:
        return cls(f"{colour}{number}")

    @classmethod
    def joker(cls, colour: Colour) -> Self:
        return cls(f"{colour}J")

    @property
    def copies(self) -> int:
        if self is Card.SJ:
            return 4
        return 1 if self.number == HIGHEST else 2


Cards = tuple[Card, ...]

DECK: Cards = tuple(card for card in Card for _ in range(card.copies))


def without(cards: Cards, removed: Cards) -> Cards:
    """Return `cards` less one copy of each of `removed`."""
    rest = list(cards)
    for card in removed:
        rest.remove(card)
    return tuple(rest)


def with_added(hand: Cards, card: Card) -> Cards:
    """Hands stay sorted, so that their order never tells which card came last."""
    return tuple(sorted((*hand, card)))
