"""The mail from which a turn is played."""

from django.utils.translation import gettext as _

from games.mail.blocks import Title
from games.mail.board import Board
from games.mail.holding import seat_still_on_turn, unless_answered
from games.mail.letter import Letter, Postponed, writes
from games.mail.subjects import turn_subject
from games.models import Delivery, EventKind
from games.wording.players import seat_name


@writes(EventKind.TURN)
def turn(delivery: Delivery) -> Letter | Postponed | None:
    seat = seat_still_on_turn(delivery)
    if seat is None:
        return None
    title = Title(_("Your turn, %(name)s!") % {"name": seat_name(seat)})
    return unless_answered(delivery, Letter(turn_subject(seat), [title, Board(seat, delivery.key)]))
