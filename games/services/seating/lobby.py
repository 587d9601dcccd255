"""A game before the deal: making it, filling its seats, calling it off."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots.roster import Bot
from games.engine.table import Rules
from games.models import DEFAULT_TURN_SECONDS, EventKind, Game, Seat
from games.services.errors import Conflict, Forbidden, Invalid, NotFound
from games.services.notifying.outbox import tell_seat, tell_table
from games.services.playing import progress
from games.services.playing.access import lock_visible_game
from games.services.seating import invitees
from games.services.seating.invitees import Invitee
from games.services.seating.lobby_checks import (
    check_quota,
    check_terms,
    lock_own_game,
    require_waiting,
)
from madn_server import plain_sql


@dataclass(frozen=True)
class OpenSeat:
    """Whoever comes first."""


Opponent = User | Invitee | Bot | OpenSeat


@dataclass(frozen=True)
class Terms:
    rules: Rules = Rules()  # noqa: RUF009
    turn_seconds: int = DEFAULT_TURN_SECONDS
    skip_weekends: bool = False
    public: bool = False


@transaction.atomic
def create_game(
    creator: User,
    opponents: Sequence[Opponent],
    terms: Terms = Terms(),
    idempotency_key: str = "",
) -> Game:
    """Make a game with the creator in seat 1. With a key, a retry returns the first one's game."""
    # The lock makes a creator's requests take turns, for the key and for the quota.
    User.objects.locked().get(pk=creator.pk)
    key = digest = ""
    if idempotency_key:
        key = _digest(creator.pk, idempotency_key)
        digest = _digest([o.pk if isinstance(o, User) else o for o in opponents], terms)
        if earlier := _created_before(key, digest):
            return earlier
    check_terms(len(opponents), terms.turn_seconds)
    check_quota(creator)

    game = Game(
        play_on=terms.rules.play_on,
        colour_limit=terms.rules.colour_limit,
        turn_seconds=terms.turn_seconds,
        weekend_zone=creator.time_zone if terms.skip_weekends else "",
        public=terms.public,
        due_at=timezone.now() + timedelta(days=settings.MADN_WAITING_DAYS),
        request_key=key,
        request_digest=digest,
    )
    game.seat_list = [Seat(game=game, number=1, owner=creator, status=Seat.Status.TAKEN)]
    plain_sql.append(game)
    plain_sql.insert(game.seat(1))
    for number, opponent in enumerate(opponents, start=2):
        game.seat_list.append(Seat(game=game, number=number))
        _offer(game.seat(number), opponent)
    _start_if_full(game)
    return game


@transaction.atomic
def join(game_id: str, player: User, salt: str = "") -> Game:
    """Accept an invitation or take an open seat. Joining again changes nothing."""
    game = lock_visible_game(game_id, player)
    seat = game.seat_of(player)
    if seat and seat.status == Seat.Status.TAKEN:
        return game
    require_waiting(game)
    seat = seat or _seat_by_address(game, player)
    seat = seat or next((s for s in game.seat_list if s.status == Seat.Status.OPEN), None)
    if seat is None:
        raise Conflict(_("This game has no open seat."), "no_open_seat")
    sit_down(seat, player, salt)
    return game


def sit_down(seat: Seat, player: User, salt: str = "") -> None:
    """Seat a player in a locked, waiting game, and deal if that fills it."""
    if seat.status == Seat.Status.OPEN and not _welcomes(seat.game, player):
        raise Conflict(_("This game has no open seat."), "no_open_seat")
    check_quota(player)
    seat.owner, seat.status, seat.salt = player, Seat.Status.TAKEN, salt
    plain_sql.update(seat, "owner", "status", "salt")
    _start_if_full(seat.game)


@transaction.atomic
def decline(game_id: str, player: User) -> Game:
    """Turn an invitation down, or get up again before the deal."""
    game = lock_visible_game(game_id, player)
    seat = game.seat_of(player) or _seat_by_address(game, player)
    if seat is None:
        raise Forbidden(_("You have no seat in this game."))
    leave(seat)
    return game


def leave(seat: Seat) -> None:
    """Decline a seat of a locked game. It gains no owner by that, so an invitee stays unknown."""
    if seat.status == Seat.Status.DECLINED:
        return
    require_waiting(seat.game)
    if seat.number == 1:
        raise Forbidden(_("This is your own game. You can cancel it instead."))
    seat.status, seat.salt = Seat.Status.DECLINED, ""
    seat.save()
    tell_seat(seat.game.seat(1), EventKind.DECLINED, declined_seat=seat.number)


@transaction.atomic
def reassign(game_id: str, creator: User, number: int, opponent: Opponent) -> Game:
    """Give a seat that nobody has taken to somebody else."""
    # Players are locked before games, and an invitation needs the one whose quota it counts on.
    User.objects.locked().get(pk=creator.guardian_id or creator.pk)
    game = lock_own_game(game_id, creator)
    if not 1 <= number <= len(game.seat_list):
        raise NotFound(_("There is no such seat."))
    seat = game.seat(number)
    if _is_offered_to(seat, opponent):
        return game
    require_waiting(game)
    if seat.status == Seat.Status.TAKEN:
        raise Conflict(_("This seat is taken."), "seat_taken")
    invitees.withdraw(seat)
    _offer(seat, opponent)
    _start_if_full(game)
    return game


@transaction.atomic
def cancel(game_id: str, creator: User) -> Game:
    game = lock_own_game(game_id, creator)
    if game.has_ended and not game.is_dealt:
        return game
    require_waiting(game)
    progress.close(game, Game.Status.ABORTED)
    tell_table(game, EventKind.CANCELLED, but=game.seat(1))
    return game


def expire(game: Game) -> None:
    """Call off a locked game that has waited for too long."""
    progress.close(game, Game.Status.ABORTED)
    tell_table(game, EventKind.EXPIRED)


def _offer(seat: Seat, opponent: Opponent) -> None:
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


def _is_offered_to(seat: Seat, opponent: Opponent) -> bool:
    if isinstance(opponent, User):
        return seat.owner == opponent and seat.status != Seat.Status.DECLINED
    if isinstance(opponent, Invitee):
        invitation = invitees.invitation_to(seat)
        is_theirs = invitation is not None and invitation.address == opponent.address.lower()
        return is_theirs and seat.status != Seat.Status.DECLINED
    return seat.owner is None and seat.bot == opponent


def _seat_by_address(game: Game, player: User) -> Seat | None:
    offered = invitees.addressed_to(player).filter(seat__game=game).values_list("seat__number")
    return next((game.seat(number) for (number,) in offered), None)


def _welcomes(game: Game, player: User) -> bool:
    return Game.objects.without_blocks(player).filter(pk=game.pk).exists()


def _start_if_full(game: Game) -> None:
    if all(seat.status == Seat.Status.TAKEN for seat in game.seat_list):
        progress.start(game)


def _created_before(key: str, digest: str) -> Game | None:
    game = Game.objects.exclude(request_key="").filter(request_key=key).first()
    if game and game.request_digest != digest:
        raise Conflict(_("This Idempotency-Key was used for another request."), "key_reused")
    return game


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()
