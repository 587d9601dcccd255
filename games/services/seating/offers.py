"""Whom a seat is meant for."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots.roster import Bot
from games.models import EventKind, Game, Seat
from games.services.errors import Conflict, Invalid
from games.services.notifying.outbox import tell_seat
from games.services.playing import progress
from games.services.seating import invitees
from games.services.seating.invitees import Invitee


@dataclass(frozen=True)
class OpenSeat:
    """Whoever comes first."""


Opponent = User | Invitee | Bot | OpenSeat


def offer(seat: Seat, opponent: Opponent) -> None:
    seat.owner, seat.bot, seat.stand_in = None, "", ""
    match opponent:
        case User():
            if seat.game.seat_of(opponent):
                raise Invalid(_("%(name)s has a seat in this game already.") % {"name": opponent})
            if opponent.blocked_by.filter(player=seat.game.seat(1).owner).exists():
                raise Conflict(_("You have blocked %(name)s.") % {"name": opponent}, "blocked")
            seat.owner, seat.status = opponent, Seat.Status.INVITED
        case Invitee():
            seat.status = Seat.Status.INVITED
        case Bot():
            seat.bot, seat.status = opponent, Seat.Status.TAKEN
        case OpenSeat():
            seat.status = Seat.Status.OPEN
    seat.save()
    if isinstance(opponent, Invitee):
        invitees.invite(seat, opponent)
    else:
        tell_seat(seat, EventKind.INVITED)


def is_offered_to(seat: Seat, opponent: Opponent) -> bool:
    if isinstance(opponent, User):
        return seat.owner == opponent and seat.status != Seat.Status.DECLINED
    if isinstance(opponent, Invitee):
        invitation = invitees.invitation_to(seat)
        is_theirs = invitation is not None and invitation.address == opponent.address.lower()
        return is_theirs and seat.status != Seat.Status.DECLINED
    return seat.owner is None and seat.bot == opponent


def start_if_full(game: Game) -> None:
    if all(seat.status == Seat.Status.TAKEN for seat in game.seat_list):
        progress.start(game)


def player_named(name: str) -> User:
    """Return whom a player means to invite, or raise `ValidationError`."""
    player = User.objects.named(name).filter(is_active=True).first()
    if player is None:
        raise ValidationError(_("Nobody here is called %(name)s.") % {"name": name})
    return player
