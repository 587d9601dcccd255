"""Telling the players of a game that never filled."""

from django.utils.translation import gettext as _

from games.mail.blocks import Title
from games.mail.holding import own_seat
from games.mail.letter import Letter, writes
from games.mail.subjects import about
from games.models import Delivery, EventKind, Seat
from games.wording.cards import all_of
from games.wording.players import seat_name


@writes(EventKind.EXPIRED)
def expired(delivery: Delivery) -> Letter | None:
    seat = own_seat(delivery)
    if seat is None:
        return None
    missing = [other for other in seat.game.seat_list if other.status != Seat.Status.TAKEN]
    why = (
        _("Your invitation was not answered in time, so the game was called off.")
        if seat in missing
        else _("The table did not fill in time, so the game was called off. Missing: %(names)s.")
        % {"names": all_of(map(seat_name, missing))}
    )
    return Letter(
        about(seat, _("Called off")),
        [Title(_("This game will not take place")), why, _("Nobody has won or lost anything.")],
    )
