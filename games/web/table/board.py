"""The table laid out for its template, from what is public and from one hand."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.actions import Block, Free, Move, Play, PlayPair
from games.engine.cards import HIGHEST, Card, Cards, Colour
from games.engine.rows import Row
from games.engine.table import Table
from games.models import Game, Seat
from games.web.table.plans import Plan, Tap, row_key
from games.wording.cards import all_of, card_name, row_name


@dataclass(frozen=True)
class Slot:
    number: int
    card: Card | None
    blocker: Card | None
    is_next: bool
    is_fresh: bool


@dataclass(frozen=True)
class ShownRow:
    row: Row
    fresh: int = 0  # how many of its last cards are new to the viewer
    tap: Tap | None = None

    @property
    def slots(self) -> list[Slot]:
        row = self.row
        cards = [*row.cards, *[None] * (HIGHEST - len(row.cards))]
        lying = len(row.all_cards)
        return [
            Slot(
                number,
                card,
                blocker=row.blocker if number == row.position else None,
                is_next=number == row.position,
                is_fresh=lying - self.fresh < number <= lying,
            )
            for number, card in enumerate(cards, start=1)
        ]

    @property
    def description(self) -> str:
        row = self.row
        text = f"{row_name(row.colour)}: {all_of(map(card_name, row.cards))}"
        if row.blocker:
            return _("%(row)s, blocked by %(card)s") % {"row": text, "card": card_name(row.blocker)}
        return text


@dataclass(frozen=True)
class Side:
    """One seat's side of the table."""

    seat: Seat
    rows: list[ShownRow]
    hand_size: int
    is_on_turn: bool
    place: int | None
    has_resigned: bool


@dataclass(frozen=True)
class HeldCard:
    card: Card
    is_usable: bool = False
    is_picked: bool = False
    is_fresh: bool = False


def lay_out_sides(
    game: Game, table: Table, fresh: Sequence[Move], taps: Mapping[str, Tap], nearest: int
) -> list[Side]:
    """Return the sides in playing order, ending with the seat `nearest` to the viewer."""
    fresh_cards = _count_by_row(fresh)
    sides = []
    for seat in [*game.seat_list[nearest:], *game.seat_list[:nearest]]:
        spot = table.spot(seat.number)
        opened = [row.colour for row in spot.rows]
        rows = []
        for colour in dict.fromkeys([*opened, *Colour]):
            key = row_key(seat.number, colour)
            if colour in opened or key in taps:
                rows.append(ShownRow(spot.row(colour), fresh_cards[key], taps.get(key)))
        on_turn = table.turn is not None and table.turn.seat == seat.number
        place, resigned = table.place(seat.number), seat.number in table.resigned
        sides.append(Side(seat, rows, spot.hand_size, on_turn, place, resigned))
    return sides


def lay_out_hand(hand: Cards, plan: Plan | None = None, drawn: Cards = ()) -> list[HeldCard]:
    usable = plan.usable_cards if plan else set()
    picked = plan.card if plan else None
    seen: Counter[Card] = Counter()
    held = []
    for card in sorted(hand, key=list(Card).index):
        seen[card] += 1
        is_picked = card is picked and seen[card] == 1
        held.append(HeldCard(card, card in usable, is_picked, seen[card] <= drawn.count(card)))
    return held


def _count_by_row(moves: Sequence[Move]) -> Counter[str]:
    """Count the cards that these moves have left lying in each row."""
    counts: Counter[str] = Counter()
    blocked = set()
    for move in moves:
        match action := move.action:
            case Play() | PlayPair():
                counts[row_key(move.seat, action.colour)] += len(action.cards)
            case Block():
                blocked.add(key := row_key(action.seat, action.colour))
                counts[key] += 1
            case Free() if (key := row_key(move.seat, action.colour)) not in blocked:
                counts[key] += 1
    return counts
