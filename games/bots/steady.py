"""Rules of thumb, without chance: build the longest row, block the leader, keep what fits.

Players who all keep what fits can sit on each other's cards for good. So at a stuck table it
keeps only what it could use next, and lets go of what the others are waiting for.
"""

from collections.abc import Callable

from games.engine.actions import Action, Discard, Draw, Lay, Take
from games.engine.cards import HIGHEST, Card, Cards, Colour, without
from games.engine.rows import Row
from games.engine.rules import legal_lays
from games.engine.table import Phase
from games.engine.view import View

# All in one unit, so that a card in the hand can be weighed against a card on the table.
ROW_WORTH = (0, 4, 10, 18, 29, 44)  # by length
BLOCKED_SHARE = 0.5
NO_JOKER_SHARE = 0.75  # of a row without room for a joker, which one block can stop for good
UNOPENED_SHARE = 0.7  # of a card whose row is not opened, and may never be
FRESH_CARD = 3.0  # an unknown card from the stock, which replaces each card laid
WORTH_TAKING = 2.0  # the least that a card from the discard pile must add to the hand
JOKER = 6.0
WIN = 1000.0

STUCK_AFTER = 8  # turns in which nobody has laid a card


def choose(view: View) -> Action:
    """Return the next action of the seat on turn."""
    assert view.turn is not None
    if view.turn.phase is Phase.DISCARD:
        return Discard(ranked_discards(view)[0])
    lays = ranked_lays(view)
    if lays and _standing(view.after_all(lays[0])) > _standing(view):
        return lays[0][0]
    return Take() if wants_top_discard(view) else Draw()


def is_stuck(view: View) -> bool:
    """Whether play has stood still for so long that somebody has to give way."""
    return view.table.idle_turns >= STUCK_AFTER


def ranked_lays(view: View) -> list[tuple[Lay, ...]]:
    """Return one whole lay for each outcome, best first. Laying nothing is not among them."""
    outcomes: dict[object, tuple[float, tuple[Lay, ...]]] = {}
    for lay in legal_lays(view):
        after = view.after_all(lay)
        rows = tuple(frozenset(spot.rows) for spot in after.table.spots)
        outcomes.setdefault((rows, after.hand), (_standing(after), lay))
    ranked = sorted(outcomes.values(), key=lambda outcome: (-outcome[0], len(outcome[1])))
    return [lay for _, lay in ranked]


def ranked_discards(view: View) -> list[Card]:
    """Return the distinct cards of the hand, the most dispensable first."""
    stuck, opposing = is_stuck(view), _opposing_rows(view)
    worth = _appraiser(view, stuck=stuck)

    def kept(card: Card) -> float:
        to_others = _relief(card, opposing) if stuck else -_gift(card, opposing)
        return worth(without(view.hand, (card,))) + to_others

    return sorted(sorted(set(view.hand)), key=kept, reverse=True)


def wants_top_discard(view: View) -> bool:
    """Whether the top discard is a better card to pick up than one from the stock."""
    top = view.table.top_discard
    if top is None:
        return False
    taken = View(view.table, view.seat, (*view.hand, top))
    worth = _appraiser(view, stuck=is_stuck(view))
    gain = worth(taken.hand) - worth(view.hand)
    return gain > WORTH_TAKING and ranked_discards(taken)[0] is not top


def _standing(view: View) -> float:
    table = view.table
    if view.seat in table.finished:
        return WIN
    own = sum(map(_row_worth, table.spot(view.seat).rows))
    # A block sets back one opponent but costs a card against all, so it pays less in a crowd.
    others = sum(map(_row_worth, _opposing_rows(view))) / (len(table.playing) - 1) ** 2
    return own - others + _appraiser(view)(view.hand) - FRESH_CARD * len(view.hand)


def _row_worth(row: Row) -> float:
    worth = ROW_WORTH[len(row.cards)] * (BLOCKED_SHARE if row.blocker else 1)
    return worth if row.has_room_for_joker else worth * NO_JOKER_SHARE


def _opposing_rows(view: View) -> list[Row]:
    table = view.table
    return [row for seat in table.playing if seat != view.seat for row in table.spot(seat).rows]


def _appraiser(view: View, *, stuck: bool = False) -> Callable[[Cards], float]:
    """Return a function that tells what a hand is worth to this seat at this table.

    If `stuck`, cards to block with or to build with later count for nothing.
    """
    own, opposing = view.table.spot(view.seat), [] if stuck else _opposing_rows(view)
    rows = {colour: own.row(colour) for colour in Colour if view.table.may_build(view.seat, colour)}
    uses: dict[Card, tuple[float, float]] = {}

    def worth(hand: Cards) -> float:
        total = 0.0
        for index, card in enumerate(hand):
            if card not in uses:
                uses[card] = (
                    _as_builder(card, rows, stuck=stuck),
                    _as_tool(card, own.rows, opposing),
                )
            builder, tool = uses[card]
            is_second_copy = card.number and card in hand[:index]
            total += tool if is_second_copy or tool > builder else builder
        return total

    return worth


def _as_builder(card: Card, rows: dict[Colour, Row], *, stuck: bool) -> float:
    """A card is worth more the longer its row is, and the sooner it will be needed."""
    if card.colour is None:
        return JOKER + 1
    row = rows.get(card.colour)
    if row is None:
        return 0.0
    share = 1 if row.cards else UNOPENED_SHARE
    if card.number is None:
        # Besides the single six, only this joker can finish the row.
        return share * (JOKER - 1 + 1.5 * len(row.cards))
    wait = card.number - row.position
    if wait < 0 or (stuck and wait > 0):
        return 0.0
    return share * (3 + 1.5 * len(row.cards)) / (1 + 0.6 * wait)


def _as_tool(card: Card, own: tuple[Row, ...], opposing: list[Row]) -> float:
    """What the card is good for besides building: freeing an own row, or blocking another."""
    if card.is_joker:
        return JOKER / 2
    frees = [row.position for row in own if row.blocker and row.position == card.number]
    blocks = [
        0.25 * len(row.cards)
        for row in opposing
        if row.colour is not card.colour and row.position <= (card.number or 0) < HIGHEST
    ]
    return max([0.0, *frees, *blocks])


def _gift(card: Card, opposing: list[Row]) -> float:
    """What an opponent would gain by taking the card. Discarded jokers are out of reach."""
    gains = [
        len(row.cards) ** 2 / (1 + card.number - row.position) / 3
        for row in opposing
        if card.number and row.colour is card.colour and card.number >= row.position
    ]
    return max(gains, default=0.0)


def _relief(card: Card, opposing: list[Row]) -> float:
    """What it does for a stuck table to let the card go. The shortest row is helped first."""
    waiting = [row for row in opposing if (row.colour, row.position) == (card.colour, card.number)]
    return 1 / max(len(row.cards) for row in waiting) if waiting else 0.0
