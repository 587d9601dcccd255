"""Quick ways to a finished game."""

from games.models import Via
from games.services.playing import draws
from tests.positions import position, stalled
from tests.tables import move, pass_turn, start_game


def finished(winner, *losers, **terms):
    """Return a game that the losers resigned. They take the places in the order given."""
    game = start_game(winner, *losers, **terms)
    for loser in reversed(losers):
        game = move(game, loser, "resign")
    return game


def stalled_game(*players, rounds=3, **terms):
    """Return a game at a standstill, in which the first player is on turn and can lay red 1."""
    hands = ["R1 R4", "G3 G4", "B3 B4", "Y3 Y4"][: len(players)]
    return start_game(*players, position=stalled(position(*hands), rounds), **terms)


def drawn(*players, **terms):
    """Return a game that all its players agreed to end."""
    game = stalled_game(*players, **terms)
    for player in players:
        game = draws.agree(game.pk, player, Via.API)
    return game


def idle(game, turns):
    """Let so many turns pass without a card being laid."""
    for _ in range(turns):
        game = pass_turn(game, game.seat_on_turn.owner)
    return game
