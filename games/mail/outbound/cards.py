"""The parts of a mail that show cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.cards import Cards
from games.engine.table import Table
from games.picture import Face, RowPicture, in_hand_order
from games.wording.names import card_name, colour_name


@dataclass(frozen=True)
class Hand:
    template: ClassVar[str] = "mail/elements/hand.html"
    cards: Cards

    @property
    def faces(self) -> list[Face]:
        return [Face(card) for card in in_hand_order(self.cards)]

    @property
    def lines(self) -> list[list[Face]]:
        """A phone has room for seven cards side by side."""
        faces = self.faces
        half = (len(faces) + 1) // 2
        return [faces] if len(faces) <= 7 else [faces[:half], faces[half:]]

    def as_text(self) -> str:
        return "  " + ", ".join(face.name for face in self.faces)


class Decoration(Hand):
    """Cards that only adorn a mail."""

    def as_text(self) -> str:
        return ""


@dataclass(frozen=True)
class Place:
    """One player's part of the table."""

    name: str
    remarks: Sequence[str]
    rows: Sequence[RowPicture]

    def as_text(self) -> str:
        head = f"{self.name} – {', '.join(self.remarks)}" if self.remarks else self.name
        return "\n".join([head, *map(_row_as_text, self.rows)])


@dataclass(frozen=True)
class Places:
    """Everybody's rows, two players side by side."""

    template: ClassVar[str] = "mail/elements/places.html"
    places: Sequence[Place]
    shows_gaps: bool

    @property
    def pairs(self) -> list[Sequence[Place]]:
        return [self.places[start : start + 2] for start in range(0, len(self.places), 2)]

    def as_text(self) -> str:
        return "\n\n".join(place.as_text() for place in self.places)


@dataclass(frozen=True)
class Piles:
    template: ClassVar[str] = "mail/elements/piles.html"
    table: Table

    @property
    def top(self) -> Face | None:
        return Face(self.table.top_discard) if self.table.top_discard else None

    @property
    def discard(self) -> str:
        if self.top is None:
            return _("The discard pile is empty.")
        return _("Discard pile: %(card)s") % {"card": self.top.name}

    @property
    def stock(self) -> str:
        count = self.table.stock_size
        return ngettext("Stock: %(count)d card", "Stock: %(count)d cards", count) % {"count": count}

    def as_text(self) -> str:
        return f"{self.discard}\n{self.stock}"


def _row_as_text(picture: RowPicture) -> str:
    row = picture.row
    cards = ", ".join(
        str(card.number or (_("joker") if card.colour else card_name(card))) for card in row.cards
    )
    if row.is_complete:
        state = _("complete")
    elif picture.blocker:
        state = f"{picture.blocker.description}. {picture.needs}"
    else:
        state = _("next: %(number)d") % {"number": row.position}
    return f"  {capfirst(colour_name(row.colour))}: {cards} ({state})"
