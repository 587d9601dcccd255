"""Quick ways to a finished game."""

from tests.tables import move, start_game


def finished(winner, *losers, **terms):
    """Return a game that the losers resigned. They take the places in the order given."""
    game = start_game(winner, *losers, **terms)
    for loser in reversed(losers):
        game = move(game, loser, "resign")
    return game
