"""The parts of a mail that show cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from django.template.loader import render_to_string
from django.utils.text import capfirst
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.engine.cards import HIGHEST, Card, Cards, Colour
from games.engine.rows import Row
from games.engine.table import Table
from games.wording.cards import card_name, colour_name

_SHAPES = {Colour.RED: "♥", Colour.YELLOW: "★", Colour.GREEN: "♣", Colour.BLUE: "◆"}
_NOT_AS_EMOJI = "\N{VARIATION SELECTOR-15}"


@dataclass(frozen=True)
class Face:
    """A card as it is drawn. Its colour also shows as a shape and as a word."""

    card: Card
    blocks_row: bool = False

    @property
    def html(self) -> str:
        return _draw(self, get_language())

    @property
    def style(self) -> str:
        return self.card.colour.name.lower() if self.card.colour else "super"

    @property
    def sign(self) -> str:
        return str(self.card.number or "J")

    @property
    def shape(self) -> str:
        return _SHAPES[self.card.colour] + _NOT_AS_EMOJI if self.card.colour else ""

    @property
    def caption(self) -> str:
        return colour_name(self.card.colour) if self.card.colour else _("super")

    def __str__(self) -> str:
        return card_name(self.card)


@cache
def _draw(face: Face, language: str) -> str:
    """A mail shows some twenty cards, and there are few different ones."""
    return render_to_string("mail/elements/card.html", {"face": face})


@dataclass(frozen=True)
class Hand:
    template: ClassVar[str] = "mail/elements/hand.html"
    cards: Cards

    @property
    def faces(self) -> list[Face]:
        order = [*Colour, None]
        return [Face(card) for card in sorted(self.cards, key=lambda c: (order.index(c.colour), c))]

    @property
    def lines(self) -> list[list[Face]]:
        """A phone has room for seven cards side by side."""
        faces = self.faces
        half = (len(faces) + 1) // 2
        return [faces] if len(faces) <= 7 else [faces[:half], faces[half:]]

    def as_text(self) -> str:
        return "  " + ", ".join(map(str, self.faces))


class Picture(Hand):
    """Cards that only adorn a mail."""

    def as_text(self) -> str:
        return ""


@dataclass(frozen=True)
class DrawnRow:
    row: Row

    @property
    def faces(self) -> list[Face]:
        return [Face(card) for card in self.row.cards]

    @property
    def blocker(self) -> Face | None:
        return Face(self.row.blocker, blocks_row=True) if self.row.blocker else None

    @property
    def gaps(self) -> range:
        return range(len(self.row.all_cards) + 1, HIGHEST + 1)

    @property
    def block_notice(self) -> str:
        return _("blocked with %(card)s") % {"card": self.blocker} if self.blocker else ""

    def as_text(self) -> str:
        cards = ", ".join(
            str(card.number or (_("joker") if card.colour else card_name(card)))
            for card in self.row.cards
        )
        state = _("complete") if self.row.is_complete else self.block_notice
        state = state or _("next: %(number)d") % {"number": self.row.position}
        return f"  {capfirst(colour_name(self.row.colour))}: {cards} ({state})"


@dataclass(frozen=True)
class Place:
    """One player's part of the table."""

    template: ClassVar[str] = "mail/elements/place.html"
    name: str
    remarks: Sequence[str]
    rows: Sequence[DrawnRow]
    shows_gaps: bool

    def as_text(self) -> str:
        head = f"{self.name} – {', '.join(self.remarks)}" if self.remarks else self.name
        return "\n".join([head, *(row.as_text() for row in self.rows)])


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
        return _("Discard pile: %(card)s") % {"card": self.top}

    @property
    def stock(self) -> str:
        count = self.table.stock_size
        return ngettext("Stock: %(count)d card", "Stock: %(count)d cards", count) % {"count": count}

    def as_text(self) -> str:
        return f"{self.discard}\n{self.stock}"
