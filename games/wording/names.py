"""Names of colours, cards and rows, and of whoever sits in a seat."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from games.bots.roster import Bot
from games.engine.cards import Card, Colour
from games.models import Game, Seat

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


def bot_name(bot: Bot) -> str:
    names = {"easy": _("Easy Bot"), "steady": _("Steady Bot"), "strong": _("Strong Bot")}
    return names[bot]


def seat_name(seat: Seat) -> str:
    """Return a name that tells the seat from the others at its table."""
    if seat.owner:
        return seat.owner.name
    if seat.status != Seat.Status.TAKEN and hasattr(seat, "invitation") and seat.invitation.name:
        return seat.invitation.name
    if seat.status != Seat.Status.TAKEN or seat.stand_in:
        return _("Player %(number)d") % {"number": seat.number}
    name = bot_name(Bot(seat.bot))
    twins = [other for other in seat.game.seat_list if other.bot == seat.bot and not other.stand_in]
    return f"{name} {seat.number}" if len(twins) > 1 else name


def seat_names(game: Game) -> dict[int, str]:
    return {seat.number: seat_name(seat) for seat in game.seat_list}
