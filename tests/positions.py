"""Game positions written as text."""

import random
from dataclasses import replace

from games.engine.cards import DECK, Card, Colour, without
from games.engine.notation import parse_action
from games.engine.rows import Row
from games.engine.rules import legal_actions
from games.engine.state import State, apply, deal
from games.engine.table import Rules, Spot, Table, Turn


def cards(text):
    return tuple(Card(code) for code in text.split())


def row(text):
    """Read "R1 RJ /G3", a red row with a green blocker."""
    laid, _, blocker = text.partition("/")
    colour = next(card.colour for card in cards(laid) if card.colour)
    return Row(Colour(colour), cards(laid), Card(blocker.strip()) if blocker else None)


def position(*seats, discard="B5", stock="", rules=Rules()):
    """Make a game in which seat 1 starts a turn. Each seat is "hand | row | row ...".

    `stock` names the top of the stock; the cards named nowhere lie below it.
    """
    hands = [tuple(sorted(cards(seat.split("|")[0]))) for seat in seats]
    rows = [tuple(row(text) for text in seat.split("|")[1:]) for seat in seats]
    used = [*cards(discard), *cards(stock)]
    for hand, own in zip(hands, rows, strict=True):
        used += [*hand, *(card for each in own for card in each.all_cards)]
    pile = cards(stock) + without(DECK, tuple(used))
    spots = tuple(Spot(len(hand), own) for hand, own in zip(hands, rows, strict=True))
    table = Table(rules, spots, Turn(1, 1), len(pile), 0, cards(discard))
    return State(table, tuple(hands), pile, (), seed="position")


def idle_for(state, turns):
    """Return the game as if no card had been laid for so many turns."""
    return replace(state, table=state.table._replace(idle_turns=turns))


def stalled(state, rounds=3):
    """Return the game as if no card had been laid for so many rounds."""
    return idle_for(state, rounds * len(state.table.playing))


def after(state, *actions):
    """Apply actions, each for the seat then on turn."""
    for action in actions:
        state, _ = apply(state, state.table.turn.seat, parse_action(action))
    return state


def random_game(seed, players=2, rules=Rules(), resign_rate=0.0):
    """Yield each state of a game of uniformly random play, the last included."""
    rng = random.Random(seed)
    state = deal(rules, players, str(seed))
    while turn := state.table.turn:
        yield state
        if rng.random() < resign_rate:
            state, _ = apply(state, rng.choice(state.table.playing), parse_action("resign"))
        else:
            state, _ = apply(state, turn.seat, rng.choice(legal_actions(state.view(turn.seat))))
    yield state
