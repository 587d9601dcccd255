"""The turn mail again, as the deadline comes closer."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.mail.blocks import Title
from games.mail.board import Board
from games.mail.holding import seat_still_on_turn
from games.mail.letter import Letter, Postponed, writes
from games.mail.subjects import about
from games.models import Delivery, EventKind
from games.services.timekeeping.clocks import current_stop
from games.wording.players import seat_name
from games.wording.times import word_duration


@writes(EventKind.REMINDER)
def reminder(delivery: Delivery) -> Letter | Postponed | None:
    seat, data = seat_still_on_turn(delivery), delivery.event.data
    if seat is None or seat.game.deadline is None or data["number"] < seat.game.reminders_sent:
        return None
    # A clock that stands because this very mail is stuck must not hold it back in turn.
    if not delivery.failing_since and (stop := current_stop(seat.game)):
        return Postponed(stop.ends_at)

    left = word_duration(int((seat.game.deadline - timezone.now()).total_seconds()))
    return Letter(
        about(seat, _("Last reminder") if data["last"] else _("Still your turn")),
        [
            Title(_("It is still your turn, %(name)s") % {"name": seat_name(seat)}),
            _("Time left: %(left)s. After that, the bot plays this turn for you.") % {"left": left},
            Board(seat, delivery.key),
        ],
    )
