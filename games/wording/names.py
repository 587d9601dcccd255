"""Names of colours, cards and rows, and of whoever sits in a seat or belongs to a group."""

from collections import Counter
from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from games.bots.roster import Bot
from games.engine.cards import Card, Colour
from games.models import Game, Member, Seat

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


def card_names(cards: Iterable[Card]) -> str:
    """Return "red 3 and super joker twice". Equal cards come last, so the count is only theirs."""
    times = {1: "%(card)s", 2: _("%(card)s twice"), 3: _("%(card)s three times")}
    counted = sorted(Counter(cards).items(), key=lambda item: item[1])
    return all_of(times[count] % {"card": card_name(card)} for card, count in counted)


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
    return _given_name(seat) or _("Player %(number)d") % {"number": seat.number}


def seat_names(game: Game) -> dict[int, str]:
    return {seat.number: seat_name(seat) for seat in game.seat_list}


def name_in_mail(seat: Seat) -> str:
    """A mail shows no seat numbers, so it calls a nameless seat by what is known of it."""
    if name := _given_name(seat):
        return name
    has_joined = seat.status == Seat.Status.TAKEN
    name = _stopgap(has_joined=has_joined)
    alike = [each for each in seat.game.seat_list if not _given_name(each)]
    alike = [each for each in alike if (each.status == Seat.Status.TAKEN) == has_joined]
    return f"{name} {alike.index(seat) + 1}" if len(alike) > 1 else name


def names_in_mail(game: Game) -> dict[int, str]:
    return {seat.number: name_in_mail(seat) for seat in game.seat_list}


def opponents_of(seat: Seat) -> str:
    """Return "Ben and Lena". Seats that are open to anybody are left out."""
    others = [other for other in seat.game.seat_list if other != seat]
    return all_of(name_in_mail(other) for other in others if other.status != Seat.Status.OPEN)


def member_name(member: Member) -> str:
    """Return a name that tells the member from the others in the group. It is never an address."""
    if member.player:
        return member.player.name
    if member.bot:
        twins = [each for each in member.group.member_list if each.bot == member.bot]
        name = bot_name(Bot(member.bot))
        return f"{name} {twins.index(member) + 1}" if len(twins) > 1 else name
    if member.current_invitation and member.current_invitation.name:
        return member.current_invitation.name
    return f"{_stopgap(has_joined=member.joined_at is not None)} {member.number}"


def _given_name(seat: Seat) -> str:
    if seat.owner:
        return seat.owner.name
    if seat.status != Seat.Status.TAKEN:
        return seat.invitation.name if hasattr(seat, "invitation") else ""
    if seat.stand_in:
        return ""
    if group := seat.game.group:  # as the standings call it
        return next(member_name(each) for each in group.member_list if each.pk == seat.member_id)
    name = bot_name(Bot(seat.bot))
    twins = [other for other in seat.game.seat_list if other.bot == seat.bot and not other.stand_in]
    return f"{name} {seat.number}" if len(twins) > 1 else name


def _stopgap(*, has_joined: bool) -> str:
    if has_joined:
        return pgettext("erased player", "Anonymous")
    return pgettext("invitee without a name", "Guest")
