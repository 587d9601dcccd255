"""Deals of the hidden cards that agree with all that a seat has seen."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.bots.strong.world import World
from games.engine.actions import Block, Discard, Free, Move, Take
from games.engine.cards import DECK, Card, Colour, without
from games.engine.view import View


@dataclass(frozen=True, slots=True)
class Memory:
    """The face-down cards whose place a seat knows."""

    hands: dict[int, list[Card]]
    aside: list[Card]


def remember(view: View, log: Sequence[Move]) -> Memory:
    """Follow the cards taken from the discard pile, and the jokers set aside."""
    table = view.table
    hands: dict[int, list[Card]] = {seat: [] for seat in table.seats}
    blockers: dict[tuple[int, Colour], Card] = {}
    thrown: list[Card] = []
    for move in log:
        hand, action = hands[move.seat], move.action
        for card in action.cards:
            if card in hand:
                hand.remove(card)
        match action:
            case Take() if move.card:
                hand.append(move.card)
            case Block():
                blockers[action.seat, action.colour] = action.card
            case Free():
                thrown += [blockers[move.seat, action.colour], action.extra]
            case Discard():
                thrown.append(action.card)
    hands[view.seat] = list(view.hand)

    # A reshuffle empties the pile, so it holds the latest jokers. Once a seat has left its cards
    # there, the size of the pile no longer tells how many.
    jokers = [card for card in reversed(thrown) if card.is_joker]
    aside = [] if table.finished or table.resigned else jokers[: table.aside_size]
    return Memory({seat: hands[seat] for seat in table.playing}, aside)


def guesses(view: View, log: Sequence[Move], rng: random.Random) -> Iterator[World]:
    """Yield worlds without end, each of which looks to the seat just like the real game."""
    table, memory = view.table, remember(view, log)
    in_rows = [card for spot in table.spots for row in spot.rows for card in row.all_cards]
    in_hands = [card for hand in memory.hands.values() for card in hand]
    unseen = without(DECK, (*in_rows, *in_hands, *table.discard, *memory.aside))
    known = World.around(table).dealt(memory.hands, [], [], seed=0)
    while True:
        cards = list(unseen)
        rng.shuffle(cards)
        hands = {
            seat: [cards.pop() for _ in range(table.spot(seat).hand_size - len(hand))]
            for seat, hand in memory.hands.items()
        }
        stock, aside = cards[: table.stock_size], cards[table.stock_size :] + memory.aside
        yield known.dealt(hands, stock, aside, seed=rng.getrandbits(32))
