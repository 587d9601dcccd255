"""A standstill and a draw in words, for pages and mail alike."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.table import IDLE_TURNS_PER_SEAT, Ending, Table
from games.models import Seat
from games.wording.names import all_of, name_in_mail


def word_standstill(table: Table) -> str:
    """Return for how long a stalled game has stood still, and when it will end."""
    rounds, turns = IDLE_TURNS_PER_SEAT - table.idle_rounds, table.turns_to_stalemate
    if rounds > 1:
        left = _("%(count)d more rounds") % {"count": rounds}
    else:
        left = ngettext("%(count)d more turn", "%(count)d more turns", turns) % {"count": turns}
    if table.finished:
        sentence = _(
            "No card has been laid for %(rounds)d rounds. "
            "After %(left)s without one, the game ends with a shared place."
        )
    else:
        sentence = _(
            "No card has been laid for %(rounds)d rounds. "
            "After %(left)s without one, the game ends in a draw."
        )
    return sentence % {"rounds": table.idle_rounds, "left": left}


def word_proposal(agreed: Sequence[Seat]) -> str:
    news = ngettext("%(names)s proposes a draw", "%(names)s propose a draw", len(agreed))
    return news % {"names": all_of(map(name_in_mail, agreed))}


def word_answers(seats: Sequence[Seat], awaited: Sequence[Seat], reader: Seat | None) -> str:
    """Return what the seats of a stalled game have said to a draw, if anything."""
    if reader and reader.wants_draw:
        if not awaited:
            return _("You are for a draw.")
        names = all_of(map(name_in_mail, awaited))
        return _("You are for a draw. Yet to agree: %(names)s.") % {"names": names}
    if agreed := [seat for seat in seats if seat.wants_draw]:
        return f"{word_proposal(agreed)}."
    if against := next((seat for seat in seats if seat.wants_draw is False), None):
        words = _("You want to play on.") if against == reader else _("%(name)s wants to play on.")
        return words % {"name": name_in_mail(against)}
    return ""


def word_standoff(table: Table) -> str:
    """Return why the game ended with several still playing, if a standstill ended it."""
    if table.ending is Ending.STALEMATE:
        return _("Nobody laid a card for ten rounds.")
    return _("It was ended by agreement.") if table.ending is Ending.AGREED else ""
