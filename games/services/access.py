"""Finding a game for somebody, to look at or to change."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Game, Seat
from games.services.errors import Forbidden, no_such_game
from madn_server.plain_sql import Select

_GAME = Select(Game, "WHERE id = %s")
_LOCKED_GAME = Select(Game, "WHERE id = %s", lock="NO KEY UPDATE")


def find_game(game_id: str, viewer: User | None) -> Game:
    """Return the game if `viewer` may see it. A hidden game is as missing as an unknown one."""
    for game in _GAME(game_id):
        if game.is_visible_to(viewer):
            return game
    raise no_such_game()


def lock_game(game_id: str) -> Game:
    """Return the game, locked until the transaction ends. The lock covers its seats too."""
    for game in _LOCKED_GAME(game_id):
        return game
    raise no_such_game()


def lock_visible_game(game_id: str, player: User) -> Game:
    game = lock_game(game_id)
    if not game.is_visible_to(player):
        raise no_such_game()
    return game


def lock_seat(game_id: str, player: User) -> tuple[Game, Seat]:
    """Return the locked game and the seat in it that the player holds or was offered."""
    game = lock_visible_game(game_id, player)
    return game, require_seat(game, player)


def require_seat(game: Game, player: User) -> Seat:
    seat = game.seat_of(player)
    if seat is None:
        raise Forbidden(_("You have no seat in this game."))
    return seat
