"""What must hold before a game is made or a seat is taken."""

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Game, Seat
from games.services.errors import Conflict, Forbidden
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


def check_quota(player: User) -> None:
    seats = player.seats.filter(status=Seat.Status.TAKEN, game__ended_at=None)
    if settings.MADN_RATE_LIMITS and seats.count() >= settings.MADN_MAX_GAMES:
        raise Conflict(
            _("You have %(count)d unfinished games. Finish or cancel one first.")
            % {"count": settings.MADN_MAX_GAMES},
            "too_many_games",
        )
