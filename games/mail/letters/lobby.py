"""News of a game that will not start as planned."""

from django.utils.translation import gettext as _

from games.mail.blocks import Button, Title
from games.mail.holding import own_seat
from games.mail.letter import Letter, writes
from games.mail.subjects import about
from games.models import Delivery, EventKind, Game, Seat
from games.services.identity.seat_links import seat_url
from games.services.seating.invitees import invitation_to
from games.wording.players import seat_name
from games.wording.times import word_moment
from madn_server.links import absolute_url


@writes(EventKind.DECLINED)
def declined(delivery: Delivery) -> Letter | None:
    seat = own_seat(delivery)
    if seat is None or seat.game.status != Game.Status.WAITING:
        return None
    empty = seat.game.seat(delivery.event.data["declined_seat"])
    if empty.status != Seat.Status.DECLINED:
        return None
    news = _("%(name)s will not play this time") % {"name": name_for_host(empty)}
    return Letter(about(seat, _("Invitation declined")), [Title(news), *refill_the_seat(seat)])


@writes(EventKind.CANCELLED)
def cancelled(delivery: Delivery) -> Letter | None:
    seat = own_seat(delivery)
    if seat is None or not _has_heard_of_game(seat):
        return None
    return Letter(
        about(seat, _("Called off")),
        [
            Title(_("The game is off")),
            _("It was called off before the cards were dealt. There is nothing for you to do."),
            Button(_("Start another game"), absolute_url("web:home")),
        ],
    )


def name_for_host(seat: Seat) -> str:
    """The creator typed an invitee's address, and is the only one who may see it."""
    invitation = None if seat.owner else invitation_to(seat)
    return (invitation.name or invitation.address) if invitation else seat_name(seat)


def refill_the_seat(host: Seat) -> tuple[str, Button]:
    assert host.game.due_at is not None
    advice = _(
        "The game waits until %(moment)s. "
        "You can give the seat to somebody else or to a bot, or call the game off."
    )
    return (
        advice % {"moment": word_moment(host.game.due_at)},
        Button(_("Open the table"), seat_url(host)),
    )


def _has_heard_of_game(seat: Seat) -> bool:
    """Whoever never got the invitation need not hear that it is void."""
    return seat.status == Seat.Status.TAKEN or seat.reply_tokens.filter(player=seat.owner).exists()
