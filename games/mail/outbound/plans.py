"""Which ways to go on a mail offers, and under which numbers. All rests on cards already seen."""

from collections.abc import Iterable

from games.bots import steady
from games.engine.actions import (
    Action,
    AutoDiscard,
    Block,
    Discard,
    Draw,
    Free,
    Lay,
    Play,
    PlayPair,
    Take,
    Wish,
)
from games.engine.cards import Card, Cards
from games.engine.table import Phase
from games.engine.view import View
from games.wording.moves import owed_draws

MOST_LAYS = 3
_KINDS = (Free, Block, Play | PlayPair)

Plan = tuple[Wish, ...]  # draws that it leaves out come from the stock


def plans_for(view: View, most_lays: int = MOST_LAYS) -> list[Plan]:
    """Return the best lays, the ways to lay nothing, and the best lay of each kind left out."""
    if view.turn is None:
        return []
    if view.turn.phase is Phase.DISCARD:
        return [(Discard(card),) for card in _numbered_discards(view)]
    ranked = steady.ranked_lays(view)
    best_use: dict[Cards, tuple[Lay, ...]] = {}
    for lay in ranked:
        best_use.setdefault(tuple(sorted(card for action in lay for card in action.cards)), lay)
    best = list(best_use.values())[:most_lays]
    others = [lay for lay in dict.fromkeys(_best_of_each_kind(ranked)) if lay not in best]
    return [
        *(_with_take(view, lay) for lay in best),
        *_without_laying(view, could_lay=bool(best)),
        *(_with_take(view, lay) for lay in others),
    ]


def whole_turn(view: View, plan: Plan) -> Plan:
    """Return `plan` with every draw and a discard, unless it ends the turn already."""
    if ends_turn(view, plan):
        return plan
    draws = [Draw()] * owed_draws(_after(view, plan))
    spare = spare_card(view, plan)
    return (*plan, *draws, Discard(spare) if spare else AutoDiscard())


def ends_turn(view: View, plan: Plan) -> bool:
    discards = any(isinstance(wish, Discard | AutoDiscard) for wish in plan)
    return discards or _after(view, plan).turn is None


def spare_card(view: View, plan: Plan) -> Card | None:
    """Return the card to discard after `plan`, among those seen, unless the turn ends before."""
    if ends_turn(view, plan):
        return None
    after = _after(view, plan)
    ranked = steady.ranked_discards(after)
    # Nobody picks up a card in order to put it back.
    held_before = [card for card in ranked if after.hand.count(card) <= view.hand.count(card)]
    return next(iter(held_before or ranked), None)


def is_same_turn(one: Plan, other: Plan) -> bool:
    """Whether two legal plans differ only in their order, and in draws that go without saying."""
    first, second = (sorted(str(wish) for wish in plan if wish != Draw()) for plan in (one, other))
    return first == second


def _after(view: View, plan: Plan) -> View:
    return view.after_all(wish for wish in plan if not isinstance(wish, AutoDiscard))


def _numbered_discards(view: View) -> list[Card]:
    """Give each number to a card that shows it, so that a bare "5" is a 5 if the hand has one."""
    ranked = steady.ranked_discards(view)
    showing = {card.number: card for card in reversed(ranked)}
    slots = [showing.get(number) for number in range(1, len(ranked) + 1)]
    rest = (card for card in ranked if card not in slots)
    return [card or next(rest) for card in slots]


def _best_of_each_kind(ranked: list[tuple[Lay, ...]]) -> Iterable[tuple[Lay, ...]]:
    for kind in _KINDS:
        yield from [lay for lay in ranked if any(isinstance(each, kind) for each in lay)][:1]


def _with_take(view: View, lay: tuple[Lay, ...]) -> tuple[Action, ...]:
    after = view.after_all(lay)
    return (*lay, Take()) if after.turn and steady.wants_top_discard(after) else lay


def _without_laying(view: View, *, could_lay: bool) -> list[Plan]:
    if not view.table.discard:
        return [(Draw(),)]
    if steady.wants_top_discard(view):
        return [(Take(),), (Draw(),)]
    return [(Draw(),)] if could_lay else [(Draw(),), (Take(),)]
