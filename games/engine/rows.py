"""One player's run of one colour."""

from dataclasses import dataclass

from games.engine.cards import HIGHEST, Card, Cards, Colour


@dataclass(frozen=True, slots=True)
class Row:
    colour: Colour
    cards: Cards = ()
    blocker: Card | None = None

    @property
    def position(self) -> int:
        """The position to fill next, which is also where a blocker lies."""
        return len(self.cards) + 1

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == HIGHEST

    @property
    def has_room_for_joker(self) -> bool:
        """Whether one more joker would leave no more jokers than number cards, blocker aside."""
        return 2 * sum(card.is_joker for card in self.cards) < len(self.cards)

    @property
    def all_cards(self) -> Cards:
        return (*self.cards, self.blocker) if self.blocker else self.cards

    def extended(self, *cards: Card) -> "Row":
        """Return the row grown by `cards`, and without a blocker."""
        return Row(self.colour, self.cards + cards)
