"""The table as it is drawn in mail, on the pages and in the admin. It holds only public cards."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.cards import HIGHEST, Card
from games.engine.rows import Row
from games.engine.table import Spot, Table
from games.models import Game, Seat
from games.wording.names import all_of, card_name, row_name, seat_name


@dataclass(frozen=True)
class Face:
    """A card that lies face up."""

    card: Card
    is_blocker: bool = False

    @property
    def colour(self) -> str:
        """A CSS class: "red", or "super" for the super joker."""
        return self.card.colour.name.lower() if self.card.colour else "super"

    @property
    def name(self) -> str:
        return card_name(self.card)

    @property
    def description(self) -> str:
        return _("blocked with %(card)s") % {"card": self.name} if self.is_blocker else self.name


@dataclass(frozen=True)
class Slot:
    number: int
    face: Face | None
    is_next: bool


@dataclass(frozen=True)
class RowPicture:
    row: Row

    @property
    def blocker(self) -> Face | None:
        return Face(self.row.blocker, is_blocker=True) if self.row.blocker else None

    @property
    def needs(self) -> str:
        """The two number cards that would free the row if it is blocked, in a few words."""
        return _("Needs %(card)s + any %(number)d") % self._freeing

    @property
    def way_out(self) -> str:
        """All the cards that would free the row, told to its owner."""
        if self.row.has_room_for_joker:
            sentence = _(
                "To free your %(row)s: %(card)s or a fitting joker, plus any %(number)d or joker."
            )
        else:
            sentence = _("To free your %(row)s: %(card)s, plus any %(number)d or joker.")
        return sentence % self._freeing

    @property
    def _freeing(self) -> dict[str, object]:
        colour, number = self.row.colour, self.row.position
        card = card_name(Card.numbered(colour, number))
        return {"row": row_name(colour), "card": card, "number": number}

    @property
    def faces(self) -> list[Face]:
        """The row's cards, and then its blocker."""
        return [*map(Face, self.row.cards), *filter(None, [self.blocker])]

    @property
    def slots(self) -> list[Slot]:
        faces = dict(enumerate(self.faces, start=1))
        return [Slot(n, faces.get(n), n == self.row.position) for n in range(1, HIGHEST + 1)]

    @property
    def description(self) -> str:
        text = f"{row_name(self.row.colour)}: {all_of(map(card_name, self.row.cards))}"
        if blocker := self.blocker:
            return _("%(row)s, blocked by %(card)s") % {"row": text, "card": blocker.name}
        return text


@dataclass(frozen=True)
class Side:
    """One seat's side of the table."""

    seat: Seat
    rows: list[RowPicture]
    hand_size: int
    is_on_turn: bool
    place: int | None
    has_resigned: bool
    has_drawn: bool

    @property
    def name(self) -> str:
        return seat_name(self.seat)


@dataclass(frozen=True)
class TablePicture:
    table: Table
    sides: list[Side]

    @property
    def discard(self) -> list[Face]:
        """The discard pile, its top card last."""
        return [Face(card) for card in self.table.discard]


def picture_of(game: Game, table: Table | None = None, nearest: int = 0) -> TablePicture:
    """Picture the game's table, or another `table` of that game, such as an earlier one.

    The sides are in playing order and end with the seat `nearest`, next to the viewer's hand.
    """
    table = table or table_of(game)
    seats = [*game.seat_list[nearest:], *game.seat_list[:nearest]]
    return TablePicture(table, [_side(seat, table) for seat in seats])


def table_of(game: Game) -> Table:
    """Before the deal the table is bare. So is a broken game's, which must not break a page."""
    if game.has_cards and len(game.table.spots) == len(game.seat_list):
        return game.table
    spots = (Spot(hand_size=0),) * len(game.seat_list)
    return Table(game.rules, spots, turn=None, stock_size=0, aside_size=0, discard=())


def in_hand_order(cards: Iterable[Card]) -> list[Card]:
    """Sort cards as a player holds them: by colour, then by number, jokers last."""
    return sorted(cards, key=list(Card).index)


def _side(seat: Seat, table: Table) -> Side:
    spot = table.spot(seat.number)
    return Side(
        seat,
        rows=[RowPicture(row) for row in spot.rows],
        hand_size=spot.hand_size,
        is_on_turn=table.turn is not None and table.turn.seat == seat.number,
        place=table.place(seat.number),
        has_resigned=seat.number in table.resigned,
        has_drawn=table.is_draw and seat.number in table.playing,
    )
