"""Names of colours, cards and rows."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from games.engine.cards import Card, Colour

_COLOURS = {
    Colour.RED: gettext_noop("red"),
    Colour.YELLOW: gettext_noop("yellow"),
    Colour.GREEN: gettext_noop("green"),
    Colour.BLUE: gettext_noop("blue"),
}
_ROWS = {
    Colour.RED: gettext_noop("red row"),
    Colour.YELLOW: gettext_noop("yellow row"),
    Colour.GREEN: gettext_noop("green row"),
    Colour.BLUE: gettext_noop("blue row"),
}


def colour_name(colour: Colour) -> str:
    return _(_COLOURS[colour])


def card_name(card: Card) -> str:
    """Return "red 4" or "Rot 4": a name that needs no article and fits any grammatical case."""
    if card.colour is None:
        return _("super joker")
    if card.is_joker:
        return pgettext("card", "%(colour)s joker") % {"colour": colour_name(card.colour)}
    return f"{colour_name(card.colour)} {card.number}"


def row_name(colour: Colour) -> str:
    """Return "red row" or "rote Reihe", which in German fits only after "die" or "deine"."""
    return _(_ROWS[colour])


def all_of(items: Iterable[str]) -> str:
    *first, last = list(items) or [""]
    if not first:
        return last
    return _("%(first)s and %(last)s") % {"first": ", ".join(first), "last": last}
