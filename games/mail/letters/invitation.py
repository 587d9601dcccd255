"""The mail that asks somebody to a game."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.cards import Card
from games.mail.blocks import Button, Items, Replies, SmallPrint, Title
from games.mail.drawings import Picture
from games.mail.holding import own_seat
from games.mail.letter import Letter, writes
from games.mail.links import invitation_url
from games.mail.terms import terms_of
from games.models import Delivery, EventKind, Game, Invitation, Seat
from games.services.identity.seat_links import seat_url
from games.services.seating import invitees
from games.wording.players import seat_name
from games.wording.times import word_moment

_A_WHOLE_ROW = (Card.R1, Card.R2, Card.R3, Card.R4, Card.R5, Card.R6)


@writes(EventKind.INVITED)
def invited(delivery: Delivery) -> Letter | None:
    seat = own_seat(delivery)
    if seat is None or (seat.status, seat.game.status) != (
        Seat.Status.INVITED,
        Game.Status.WAITING,
    ):
        return None
    if seat.owner:
        return None if seat.is_unwanted_invitation else _letter(seat, delivery.key, None)
    invitation = invitees.invitation_to(seat)
    if invitation and invitation.address == delivery.address and invitees.is_welcome(invitation):
        return _letter(seat, delivery.key, invitation)
    return None


def _letter(seat: Seat, token: str, invitation: Invitation | None) -> Letter:
    game = seat.game
    assert game.due_at is not None
    host = {"name": seat_name(game.seat(1))}
    is_rematch = hasattr(game, "rematch_of")
    news = (
        _("%(name)s wants a rematch") if is_rematch else _("%(name)s invites you to play")
    ) % host
    name = invitation.name if invitation else seat_name(seat)
    about_the_game = _(
        "This is the card game of Mensch ärgere Dich nicht: be the first to lay a row from 1 to 6, "
        "and get in the others’ way. When it is your turn you get a mail, and you play by "
        "answering it. You need no app and no password."
    )
    about_the_address = _(
        "You get this mail because %(name)s entered your address. No other player sees it. "
        "If you have no account yet, saying yes makes one, with a name that you can change. "
        "If you do nothing, you will not hear of this game again."
    )
    answers = {
        pgettext("command", "yes"): _("I’m in"),
        pgettext("command", "no"): _("Not this time"),
    }
    return Letter(
        f"{news}: Mensch ärgere Dich nicht",
        [
            Title(news),
            Picture(_A_WHOLE_ROW),
            name and _("Hello %(name)s!") % {"name": name},
            None if is_rematch else about_the_game,
            Items(terms_of(seat)),
            _("Reply to this mail with one word, by %(moment)s.")
            % {"moment": word_moment(game.due_at)},
            Replies(token, answers),
            Button(
                _("Answer in the browser"),
                invitation_url(invitation) if invitation else seat_url(seat),
            ),
            SmallPrint(about_the_address % host) if invitation else None,
        ],
    )
