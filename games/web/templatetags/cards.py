"""Drawing cards and rows."""

from typing import Any

from django import template

from games.engine.cards import Card, Colour
from games.engine.rows import Row
from games.models import Seat
from games.web.table.board import ShownRow
from games.wording.names import card_name

register = template.Library()
register.filter(card_name)


@register.inclusion_tag("web/cards/card.html")
def card(code: str) -> dict[str, Any]:
    card = Card(code)
    if card.colour is None:
        return {"card": card, "pips": list(Colour)}
    return {"card": card, "pips": [card.colour] * (card.number or 1)}


@register.inclusion_tag("web/cards/row.html")
def example_row(codes: str, blocker: str = "") -> dict[str, Any]:
    cards = tuple(map(Card, codes.split()))
    colour = next(card.colour for card in cards if card.colour)
    return {"shown": ShownRow(Row(colour, cards, Card(blocker) if blocker else None))}


@register.inclusion_tag("web/cards/row.html")
def longest_row(seat: Seat) -> dict[str, Any]:
    game = seat.game
    rows = game.table.spot(seat.number).rows if game.has_cards else ()
    longest = max(rows, key=lambda row: len(row.cards), default=None)
    return {"shown": longest and ShownRow(longest)}


@register.filter
def times(count: int) -> range:
    return range(count)
