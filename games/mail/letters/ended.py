"""The last mail of a game."""

from django.utils.translation import gettext as _

from games.mail.blocks import Title
from games.mail.board import Board
from games.mail.holding import own_seat, unless_answered
from games.mail.letter import Letter, Postponed, writes
from games.mail.letters.lobby import cancelled
from games.mail.subjects import result_subject
from games.models import Delivery, EventKind, Seat
from games.wording.players import seat_name


@writes(EventKind.ENDED)
def ended(delivery: Delivery) -> Letter | Postponed | None:
    seat = own_seat(delivery)
    if seat is None:
        return None
    if not seat.game.is_dealt:
        return cancelled(delivery)
    body = (Title(_headline(seat)), Board(seat, delivery.key))
    return unless_answered(delivery, Letter(result_subject(seat), body))


def _headline(seat: Seat) -> str:
    winners = [other for other in seat.game.seat_list if other.place == 1]
    if len(winners) != 1:
        return _("It’s a draw") if winners else _("Game over")
    if winners[0] == seat:
        return _("You have won, %(name)s!") % {"name": seat_name(seat)}
    return _("%(name)s has won") % {"name": seat_name(winners[0])}
