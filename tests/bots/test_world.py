"""The compact model that search plays in follows the engine's rules."""

from dataclasses import replace
from itertools import pairwise

import pytest

from games.bots.strong.playout import Judge
from games.bots.strong.world import World
from games.engine.actions import Draw, Resign
from games.engine.rules import single_lays
from games.engine.table import Phase
from tests.bots.games import EVERY_KIND, lively_game, on_turn
from tests.positions import after, position


def world_of(state):
    hands = {seat: state.hands[seat - 1] for seat in state.table.playing}
    return World.around(state.table).dealt(hands, [*state.stock[::-1]], [*state.aside], seed=0)


def comparable(world):
    hands = {seat: sorted(hand) for seat, hand in world.hands.items()}
    return replace(world, table=None, hands=hands, aside=sorted(world.aside))


@pytest.mark.parametrize(("players", "rules"), EVERY_KIND)
def test_each_action_does_what_it_does_in_the_engine(players, rules):
    reshuffles = 0
    for seed in range(3):
        for (before, _), (state, log) in pairwise(lively_game(seed, players, rules)):
            seat, action = log[-1].seat, log[-1].action
            if action == Resign():
                continue
            world = world_of(before)
            world.apply(action)
            if seat in state.table.finished:
                assert world.winner == seat
            elif state.reshuffles > before.reshuffles:
                reshuffles += 1
                assert (world.discard, world.aside) == ([], [])
                assert world.draws_left == state.table.turn.draws_left
                assert sorted(world.stock + world.hands[seat]) == sorted(
                    state.stock + state.hands[seat - 1]
                )
            else:
                assert comparable(world) == comparable(world_of(state))
    assert reshuffles


@pytest.mark.parametrize(("players", "rules"), EVERY_KIND)
def test_it_finds_exactly_the_legal_lays(players, rules):
    for seed in range(3):
        for state, _ in lively_game(seed, players, rules):
            if state.table.turn.phase is Phase.LAY:
                found = {lay for _, lay in Judge(world_of(state)).lays()}
                assert found == set(single_lays(on_turn(state)))


def test_two_jokers_are_no_pair_at_the_end_of_a_row():
    state = position("BJ SJ G3 R3 R3 R5 | B1 SJ B3 BJ", "Y1 Y1 Y2 Y2 Y3 Y3")
    assert Judge(world_of(state)).lays() == []


def test_draws_lapse_when_no_card_is_left():
    state = position("R1 R2 G3 G4 G5 G6", "Y1 Y1 Y2 Y2 Y3 Y3")
    state = replace(state, stock=(), table=state.table._replace(stock_size=0))
    world = world_of(after(state, "play R1", "play R2"))
    world.apply(Draw())
    assert (world.draws_left, len(world.hands[1])) == (0, 5)
