"""Games to try bots on."""

import random

from games.engine.actions import Draw, Move, Resign
from games.engine.rules import legal_actions, single_lays
from games.engine.state import apply, deal
from games.engine.table import ColourLimit, Rules

EVERY_KIND = [
    (2, Rules()),
    (3, Rules(play_on=True)),
    (3, Rules(colour_limit=ColourLimit.TABLE)),
    (4, Rules(play_on=True)),
    (4, Rules(colour_limit=ColourLimit.TABLE)),
]


def lively_game(seed, players, rules, resign_rate=0.002):
    """Yield `(state, log)` before each move of a random game that lays more often than not."""
    rng = random.Random(seed)
    state, log = deal(rules, players, str(seed)), []
    while turn := state.table.turn:
        yield state, log
        view = state.view(turn.seat)
        if rng.random() < resign_rate:
            state, move = apply(state, rng.choice(state.table.playing), Resign())
        else:
            actions = (rng.random() < 0.6 and single_lays(view)) or legal_actions(view)
            state, move = apply(state, turn.seat, rng.choice(actions))
        log = [*log, move]


def on_turn(state):
    return state.view(state.table.turn.seat)


def seen_by(seat, log):
    return [
        Move(move.seat, Draw()) if move.action == Draw() and move.seat != seat else move
        for move in log
    ]
