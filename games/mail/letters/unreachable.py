"""Telling a table that one of its players gets no mail."""

from django.utils.translation import gettext as _

from games.mail.blocks import Button, Title
from games.mail.holding import own_seat
from games.mail.letter import Letter, writes
from games.mail.letters.lobby import name_for_host, refill_the_seat
from games.mail.subjects import about
from games.models import Delivery, EventKind, Seat
from games.services.identity.seat_links import seat_url
from games.services.notifying.addresses import is_out_of_reach
from games.wording.players import seat_name


@writes(EventKind.UNREACHABLE)
def unreachable(delivery: Delivery) -> Letter | None:
    seat = own_seat(delivery)
    if seat is None or seat.status != Seat.Status.TAKEN or seat.game.has_ended:
        return None
    missing = seat.game.seat(delivery.event.data["about_seat"])
    if not is_out_of_reach(missing):
        return None
    subject = about(seat, _("Mail does not arrive"))
    if missing.status == Seat.Status.INVITED and seat.number == 1:
        title = _("Your invitation did not reach %(name)s") % {"name": name_for_host(missing)}
        why = _("The mail came back. Perhaps the address is misspelt, or no longer in use.")
        return Letter(subject, [Title(title), why, *refill_the_seat(seat)])
    who = {"name": seat_name(missing)}
    advice = _(
        "Our mail to %(name)s comes back. If you can, let them know: "
        "they can enter another address on their account page."
    )
    return Letter(
        subject,
        [
            Title(_("We cannot reach %(name)s") % who),
            advice % who,
            _("The game goes on all the same. When a turn’s time runs out, a bot plays it."),
            Button(_("Open the table"), seat_url(seat)),
        ],
    )
