import random

import pytest

from games.bots.strong import search
from games.engine.notation import parse_action
from games.engine.state import apply
from tests.bots.games import seen_by
from tests.positions import position


def turn(state, *before, seed=0):
    """Return how search plays the rest of seat 1's turn, after the actions `before`."""
    log, rng = [], random.Random(seed)
    for text in before:
        state, move = apply(state, state.table.turn.seat, parse_action(text))
        log.append(move)
    while (view := state.view(1)).turn:
        state, move = apply(state, 1, search.choose(view, seen_by(1, log), rng))
        log.append(move)
    return [str(move.action) for move in log[len(before) :]]


RIVAL = "Y1 Y1 Y2 Y2 Y3 Y3"


@pytest.mark.parametrize(
    ("mine", "actions"),
    [
        ("SJ RJ G1 G2 B4 Y6 | R1 R2 R3 R4", ["play SJ on R", "play RJ"]),
        ("SJ R6 G1 G2 B4 Y6 | R1 RJ R3 RJ", ["play SJ R6"]),
    ],
)
def test_it_sees_a_win_in_two_cards(mine, actions):
    assert turn(position(mine, RIVAL)) == actions


def test_it_digs_for_the_card_that_wins():
    state = position("R4 R5 G4 G5 B4 Y6 | R1 R2 R3", RIVAL, discard="R6 B2 B3")
    assert turn(state)[:5] == ["play R4", "play R5", "take", "take", "take"]


def test_it_blocks_a_rival_who_took_the_winning_cards():
    state = position(
        "Y5 Y3 Y4 R1 R2 G4 | Y1 Y2", "G1 G1 G2 G2 G3 G3 | B1 B2 B3 B4", discard="B6", stock="B5 R5"
    )
    before = ["draw", "discard B5", "take", "discard G1"]
    assert "block 2 B with Y5" in turn(state, *before)


def test_it_does_not_discard_a_rivals_winning_card():
    state = position("G6 R3 R4 R5 B3 B4 | R1", f"{RIVAL} | G1 G2 G3 G4 G5", stock="R6")
    assert turn(state, "draw") != ["discard G6"]
