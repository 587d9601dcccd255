"""Games among bots end, and giving way costs no strength. `docs/bots.md` has larger samples."""

import random

import pytest

from games.bots.arena import Score
from games.bots.steady import STUCK_AFTER
from games.engine.table import Ending
from tests.bots.lineups import HOARDER, play_out, tally
from tests.positions import idle_for, position

# The first two seats each hold all the cards that the other could win with.
DEADLOCK = (
    "Y6 YJ YJ G3 G4 G5 | R1 R2 R3 R4 R5",
    "R6 RJ RJ B3 B4 B5 | Y1 Y2 Y3 Y4 Y5",
    "Y3 R4 B6 G5 G6 R5",
)


@pytest.mark.parametrize("bot", ["steady", "strong"])
def test_bots_that_hold_each_others_cards_give_way(bot):
    state = idle_for(position(*DEADLOCK, stock="G3 G4 B3 B4 Y5 Y4"), STUCK_AFTER)
    table, turns = play_out(state, [bot] * 3, random.Random(0))
    assert table.ending is Ending.ROW
    assert turns <= 6


def test_steady_ends_a_game_that_hoarders_do_not():
    assert tally([HOARDER] * 4, 1, "stuck8").stalemates == 1
    assert tally(["steady"] * 4, 1, "stuck8").stalemates == 0


@pytest.mark.slow
def test_four_steady_bots_seldom_reach_a_stalemate():
    assert tally(["steady"] * 4, 100, "test").stalemates <= 3


@pytest.mark.slow
def test_a_table_with_strong_seldom_reaches_a_stalemate():
    assert tally(["strong", "steady", "steady", "steady"], 4, "test").stalemates == 0


@pytest.mark.slow
@pytest.mark.parametrize(("players", "games"), [(2, 150), (4, 80)])
def test_steady_is_not_measurably_weaker_than_hoarders(players, games):
    """So few games catch a blunder. Its edge of a few points takes thousands to show."""
    result = tally(["steady", *[HOARDER] * (players - 1)], games, "test")
    decided = Score(result.wins + result.losses, result.wins, 0, [])
    assert decided.interval[1] >= 1 / players


@pytest.mark.slow
def test_strong_beats_a_hoarder():
    assert tally(["strong", HOARDER], 10, "test").wins >= 7
