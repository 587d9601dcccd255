"""A gentle opponent: it builds one card at a time, never blocks, and often misses a good card."""

import random

from games.engine.actions import Action, Block, Discard, Draw, Take
from games.engine.cards import Card
from games.engine.rules import single_lays
from games.engine.table import Phase
from games.engine.view import View

ATTENTION = 0.5  # how often it notices that the top discard is the card it needs


def choose(view: View, rng: random.Random) -> Action:
    """Return the next action of the seat on turn."""
    assert view.turn is not None
    if view.turn.phase is Phase.DISCARD:
        # It plans no further than the next card of each row.
        spare = [card for card in view.hand if not card.is_joker and not _is_next(view, card)]
        return Discard(rng.choice(spare or view.hand))
    lays = [lay for lay in single_lays(view) if not isinstance(lay, Block)]
    if lays and not view.turn.laid:
        return rng.choice(lays)
    top = view.table.top_discard
    if top and top not in view.hand and _is_next(view, top) and rng.random() < ATTENTION:
        return Take()
    return Draw()


def _is_next(view: View, card: Card) -> bool:
    return (
        card.colour is not None
        and view.table.may_build(view.seat, card.colour)
        and view.table.spot(view.seat).row(card.colour).position == card.number
    )
