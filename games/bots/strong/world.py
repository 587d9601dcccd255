"""A game with every card known, changed in place: the engine's rules at the speed search needs.

It trusts that actions are legal, ends with the next completed row, and knows no stalemate.
"""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from games.bots.strong.suits import BLOCKED, BUILT, CLOSED, HELD, Suit, gone_bit, length, pack
from games.engine.actions import Action, Block, Discard, Draw, Free, Play, PlayPair, Take
from games.engine.cards import HIGHEST, Card, Colour
from games.engine.table import ColourLimit, Table

_COLOURS = tuple(Colour)
_SERVES = {card: (card.colour,) if card.colour else _COLOURS for card in Card}
_COPIES = {card: card.copies for card in Card}


@dataclass(slots=True)
class World:
    table: Table  # as at the start, for what a playout never changes
    rivals: dict[int, list[int]]  # by seat: the others still playing, in the order of their turns
    suits: dict[int, dict[Colour, Suit]]
    hands: dict[int, list[Card]]
    blockers: dict[tuple[int, Colour], Card]
    on_table: dict[Card, int]
    stock: list[Card]  # top last
    discard: list[Card]
    aside: list[Card]
    seat: int
    laid: int
    draws_left: int
    seed: int = 0  # of the reshuffles
    winner: int | None = None

    @classmethod
    def around(cls, table: Table) -> Self:
        """Return a world of the public cards alone, for `dealt` to fill."""
        assert table.turn is not None
        seats = table.playing
        rows = [(seat, row) for seat in seats for row in table.spot(seat).rows]
        world = cls(
            table=table,
            rivals={seat: seats[i + 1 :] + seats[:i] for i, seat in enumerate(seats)},
            suits={
                seat: {
                    colour: pack(table.spot(seat).row(colour))
                    + CLOSED * (not table.may_build(seat, colour))
                    for colour in Colour
                }
                for seat in seats
            },
            hands={seat: [] for seat in seats},
            blockers={(seat, row.colour): row.blocker for seat, row in rows if row.blocker},
            on_table=dict.fromkeys(Card, 0),
            stock=[],
            discard=list(table.discard),
            aside=[],
            seat=table.turn.seat,
            laid=table.turn.laid,
            draws_left=table.turn.draws_left,
        )
        for card, count in Counter(card for _, row in rows for card in row.all_cards).items():
            world._count_on_table(card, count)
        return world

    def dealt(
        self, hands: Mapping[int, Sequence[Card]], stock: list[Card], aside: list[Card], seed: int
    ) -> "World":
        world = self.copy()
        world.stock, world.aside, world.seed = stock, aside, seed
        for seat, hand in hands.items():
            for card in hand:
                world._pick_up(seat, card)
        return world

    def copy(self) -> "World":
        return World(
            self.table,
            self.rivals,
            {seat: suits.copy() for seat, suits in self.suits.items()},
            {seat: hand.copy() for seat, hand in self.hands.items()},
            self.blockers.copy(),
            self.on_table.copy(),
            self.stock.copy(),
            self.discard.copy(),
            self.aside.copy(),
            self.seat,
            self.laid,
            self.draws_left,
            self.seed,
            self.winner,
        )

    def apply(self, action: Action) -> None:
        """Do an action of the seat on turn, other than resigning."""
        for card in action.cards:
            self._give_up(card)
        match action:
            case Draw() | Take():
                self._draw(from_stock=isinstance(action, Draw))
                return
            case Discard():
                self._throw(action.card)
                self.seat, self.laid, self.draws_left = self.rivals[self.seat][0], 0, 1
                return
            case Play() | PlayPair():
                for card in action.cards:
                    self._build(action.colour, card)
            case Block():
                self.suits[action.seat][action.colour] += BLOCKED
                self.blockers[action.seat, action.colour] = action.card
                self._count_on_table(action.card, +1)
            case Free():
                self.suits[self.seat][action.colour] -= BLOCKED
                blocker = self.blockers.pop((self.seat, action.colour))
                self._count_on_table(blocker, -1)
                self._build(action.colour, action.card)
                self._throw(blocker)
                self._throw(action.extra)
        self.laid += len(action.cards)
        self.draws_left = self.laid + 1

    def closed_by_opening(self, colour: Colour) -> list[Colour]:
        """Return the colours that the row limit would close if the seat on turn opened this one."""
        if self.table.row_limit == len(_COLOURS):
            return []
        sharing = [self.suits[seat] for seat in self._sharing_the_limit()]
        used = {each for suits in sharing for each, suit in suits.items() if length(suit)}
        if colour in used or len(used) + 1 < self.table.row_limit:
            return []
        return [each for each in _COLOURS if each not in used and each is not colour]

    def _sharing_the_limit(self) -> list[int]:
        shared = self.table.rules.colour_limit is ColourLimit.TABLE
        return list(self.suits) if shared else [self.seat]

    def _build(self, colour: Colour, card: Card) -> None:
        suits = self.suits[self.seat]
        built = length(suits[colour])
        if not built:
            for closed in self.closed_by_opening(colour):
                for seat in self._sharing_the_limit():
                    self.suits[seat][closed] |= CLOSED
        elif built + 1 == HIGHEST:
            self.winner = self.seat
        suits[colour] += BUILT[card]
        self._count_on_table(card, +1)

    def _count_on_table(self, card: Card, change: int) -> None:
        before = self.on_table[card]
        self.on_table[card] = before + change
        if card.colour and card.number and _COPIES[card] in (before, before + change):
            for suits in self.suits.values():
                suits[card.colour] ^= gone_bit(card.number)

    def _draw(self, *, from_stock: bool) -> None:
        if from_stock and not self.stock:
            self.stock, self.discard, self.aside = self.discard + self.aside, [], []
            random.Random(self.seed).shuffle(self.stock)
        self._pick_up(self.seat, (self.stock if from_stock else self.discard).pop())
        self.draws_left = self.draws_left - 1 if self.stock or self.discard or self.aside else 0

    def _throw(self, card: Card) -> None:
        (self.aside if card.is_joker else self.discard).append(card)

    def _pick_up(self, seat: int, card: Card) -> None:
        self.hands[seat].append(card)
        suits = self.suits[seat]
        for colour in _SERVES[card]:
            suits[colour] += HELD[card]

    def _give_up(self, card: Card) -> None:
        self.hands[self.seat].remove(card)
        suits = self.suits[self.seat]
        for colour in _SERVES[card]:
            suits[colour] -= HELD[card]
