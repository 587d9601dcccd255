"""Telling the players of a game that never filled."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.mail.blocks import Button, Title
from games.mail.holding import own_seat
from games.mail.letter import Letter, writes
from games.mail.subjects import about
from games.models import Delivery, EventKind, Seat
from games.wording.cards import all_of
from games.wording.players import seat_name
from madn_server.links import absolute_url


@writes(EventKind.EXPIRED)
def expired(delivery: Delivery) -> Letter | None:
    seat = own_seat(delivery)
    if seat is None:
        return None
    return Letter(
        about(seat, _("Called off")),
        [
            Title(_("This game will not take place")),
            *_why(seat),
            _("Nobody has won or lost anything."),
            Button(_("Start a new game"), absolute_url("web:new")),
        ],
    )


def _why(seat: Seat) -> Iterator[str]:
    if seat.status != Seat.Status.TAKEN:
        yield _("Your invitation was not answered in time, so the game was called off.")
        return
    yield _("The table did not fill in time, so the game was called off.")
    if silent := [other for other in seat.game.seat_list if other.status == Seat.Status.INVITED]:
        yield _("No answer came from %(names)s.") % {"names": all_of(map(seat_name, silent))}
