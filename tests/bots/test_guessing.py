import random
from collections import Counter
from itertools import islice

import pytest

from games.bots.strong.guessing import guesses, remember
from games.engine.cards import DECK, Card
from games.engine.notation import parse_action
from games.engine.state import apply
from tests.bots.games import EVERY_KIND, lively_game, on_turn, seen_by
from tests.positions import position

START = position("R1 R2 G3 G4 G5 GJ", "B1 B2 B3 Y4 Y5 Y6", discard="Y1", stock="R3 R4 R5 R6")


def after_seat_one(*actions):
    """Return the view and the log of seat 2, on turn after these actions."""
    state, log = START, []
    for action in actions:
        state, move = apply(state, state.table.turn.seat, parse_action(action))
        log.append(move)
    return state.view(2), seen_by(2, log)


def test_a_taken_card_is_in_every_guess_of_that_hand():
    view, log = after_seat_one("take", "discard G5")
    hands = [world.hands[1] for world in islice(guesses(view, log, random.Random(1)), 30)]
    assert all(Card.Y1 in hand for hand in hands)
    assert len({tuple(sorted(hand)) for hand in hands}) == 30


def test_a_taken_card_is_forgotten_once_it_is_laid():
    view, log = after_seat_one(
        *("take", "discard G5"), *("draw", "discard B3"), *("play Y1", "draw", "draw", "discard G4")
    )
    assert remember(view, log).hands[1] == []


def test_a_joker_set_aside_is_remembered():
    assert remember(*after_seat_one("draw", "discard GJ")).aside == [Card.GJ]


@pytest.mark.parametrize(("players", "rules"), EVERY_KIND)
def test_memory_is_true_and_a_guess_fits_the_table(players, rules):
    for state, log in islice(lively_game(7, players, rules), 0, 900, 7):
        table, view = state.table, on_turn(state)
        seen = seen_by(view.seat, log)
        memory = remember(view, seen)
        assert Counter(memory.aside) <= Counter(state.aside)

        world = next(guesses(view, seen, random.Random(0)))
        assert sorted(world.hands[view.seat]) == list(view.hand)
        assert (len(world.stock), len(world.aside)) == (table.stock_size, table.aside_size)
        cards = Counter(world.on_table) + Counter(world.stock + world.aside + world.discard)
        for seat in table.playing:
            assert Counter(memory.hands[seat]) <= Counter(state.hands[seat - 1])
            assert len(world.hands[seat]) == table.spot(seat).hand_size
            cards.update(world.hands[seat])
        assert cards == Counter(DECK)
