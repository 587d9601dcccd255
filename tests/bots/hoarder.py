"""A frozen yardstick: rules of thumb that never give way at a stuck table. Do not tune it."""

from collections.abc import Callable

from games.engine.actions import Action, Discard, Draw, Lay, Take
from games.engine.cards import HIGHEST, Card, Cards, Colour, without
from games.engine.rows import Row
from games.engine.rules import legal_lays
from games.engine.table import Phase
from games.engine.view import View

# All in one unit, so that a card in the hand can be weighed against a card on the table.
ROW_WORTH = (0, 4, 10, 18, 29, 44)  # by length
BLOCKED_SHARE = 0.6
FRESH_CARD = 2.0  # an unknown card from the stock
JOKER = 6.0
WIN = 1000.0


def choose(view: View) -> Action:
    """Return the next action of the seat on turn."""
    assert view.turn is not None
    if view.turn.phase is Phase.DISCARD:
        return Discard(ranked_discards(view)[0])
    lays = ranked_lays(view)
    if lays and _standing(view.after_all(lays[0])) > _standing(view):
        return lays[0][0]
    return Take() if wants_top_discard(view) else Draw()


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
    worth, opposing = _appraiser(view), _opposing_rows(view)

    def kept(card: Card) -> float:
        return worth(without(view.hand, (card,))) - _gift(card, opposing)

    return sorted(sorted(set(view.hand)), key=kept, reverse=True)


def wants_top_discard(view: View) -> bool:
    """Whether the top discard is a better card to pick up than one from the stock."""
    top = view.table.top_discard
    if top is None:
        return False
    taken = View(view.table, view.seat, (*view.hand, top))
    worth = _appraiser(view)
    gain = worth(taken.hand) - worth(view.hand)
    return gain > FRESH_CARD and ranked_discards(taken)[0] is not top


def _standing(view: View) -> float:
    table = view.table
    if view.seat in table.finished:
        return WIN
    own = sum(map(_row_worth, table.spot(view.seat).rows))
    # A block sets back one opponent but costs a card against all, so it pays less in a crowd.
    others = sum(map(_row_worth, _opposing_rows(view))) / (len(table.playing) - 1) ** 2
    return own - others + _appraiser(view)(view.hand) - FRESH_CARD * len(view.hand)


def _row_worth(row: Row) -> float:
    return ROW_WORTH[len(row.cards)] * (BLOCKED_SHARE if row.blocker else 1)


def _opposing_rows(view: View) -> list[Row]:
    table = view.table
    return [row for seat in table.playing if seat != view.seat for row in table.spot(seat).rows]


def _appraiser(view: View) -> Callable[[Cards], float]:
    """Return a function that tells what a hand is worth to this seat at this table."""
    own, opposing = view.table.spot(view.seat), _opposing_rows(view)
    rows = {colour: own.row(colour) for colour in Colour if view.table.may_build(view.seat, colour)}
    uses: dict[Card, tuple[float, float]] = {}

    def worth(hand: Cards) -> float:
        total = 0.0
        for index, card in enumerate(hand):
            if card not in uses:
                uses[card] = _as_builder(card, rows), _as_tool(card, own.rows, opposing)
            builder, tool = uses[card]
            is_second_copy = card.number and card in hand[:index]
            total += tool if is_second_copy or tool > builder else builder
        return total

    return worth


def _as_builder(card: Card, rows: dict[Colour, Row]) -> float:
    """A card is worth more the longer its row is, and the sooner it will be needed."""
    if card.colour is None:
        return JOKER + 1
    row = rows.get(card.colour)
    if row is None:
        return 0.0
    if card.number is None:
        # Besides the single six, only this joker can finish the row.
        return JOKER - 1 + 1.5 * len(row.cards)
    if card.number < row.position:
        return 0.0
    return (3 + 1.5 * len(row.cards)) / (1 + 0.3 * (card.number - row.position))


def _as_tool(card: Card, own: tuple[Row, ...], opposing: list[Row]) -> float:
    """What the card is good for besides building: freeing an own row, or blocking another."""
    if card.is_joker:
        return JOKER / 2
    frees = [row.position for row in own if row.blocker and row.position == card.number]
    blocks = [
        0.4 * len(row.cards)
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
