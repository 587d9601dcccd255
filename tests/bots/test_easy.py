import random

from games.bots import easy
from tests.positions import after, position

RIVAL = "Y1 Y1 Y2 Y2 Y3 Y3 | G1 G2 G3 G4"


def choices(state):
    return {str(easy.choose(state.view(1), random.Random(seed))) for seed in range(40)}


def test_it_builds_one_card_a_turn():
    state = position("R1 R2 R3 B4 B4 Y6", RIVAL)
    assert choices(state) == {"play R1"}
    assert choices(after(state, "play R1")) == {"draw"}


def test_it_never_blocks():
    assert choices(position("R5 Y5 R3 B4 B4 BJ", RIVAL)) == {"draw"}


def test_it_frees_its_row():
    assert choices(position("R2 B2 R5 B4 B4 Y6 | R1 /G2", RIVAL)) == {"free R with R2 B2"}


def test_it_sometimes_overlooks_the_card_it_needs():
    assert choices(position("R4 R5 R5 B4 B4 Y6 | R1", RIVAL, discard="R2")) == {"draw", "take"}


def test_it_keeps_jokers_and_the_next_card_of_a_row():
    state = position("R2 SJ RJ B1 B4 Y6 | R1", RIVAL, stock="R3")
    assert choices(after(state, "draw")) == {"discard B4", "discard Y6", "discard R3"}
