"""What must hold before a game is made or a seat is taken."""

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.table import MAX_PLAYERS
from games.models import MAX_TURN_SECONDS, Game, Seat
from games.services.errors import Conflict, Forbidden, Invalid
from games.services.playing.access import lock_seat


def lock_own_game(game_id: str, creator: User) -> Game:
    game, seat = lock_seat(game_id, creator)
    if seat.number != 1:
        raise Forbidden(_("Only the player who made the game can do this."))
    return game


def require_waiting(game: Game) -> None:
    if game.status != Game.Status.WAITING:
        why = _("The game is over.") if game.has_ended else _("The game has started already.")
        raise Conflict(why, "game_not_waiting")


def check_terms(opponents: int, turn_seconds: int) -> None:
    if not 1 <= opponents < MAX_PLAYERS:
        raise Invalid(_("A game needs one to three opponents."))
    if not settings.MADN_MIN_TURN_SECONDS <= turn_seconds <= MAX_TURN_SECONDS:
        raise Invalid(
            _("A turn may last from %(shortest)d to %(longest)d seconds.")
            % {"shortest": settings.MADN_MIN_TURN_SECONDS, "longest": MAX_TURN_SECONDS}
        )


def check_quota(player: User) -> None:
    seats = player.seats.filter(status=Seat.Status.TAKEN, game__ended_at=None)
    if settings.MADN_RATE_LIMITS and seats.count() >= settings.MADN_MAX_GAMES:
        raise Conflict(
            _("You have %(count)d unfinished games. Finish or cancel one first.")
            % {"count": settings.MADN_MAX_GAMES},
            "too_many_games",
        )
