"""What can be tapped on the table: only what is legal, each as a button of one of its forms."""

from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

from games.engine.actions import Block, Discard, Draw, Free, Lay, Take
from games.engine.cards import Cards
from games.engine.table import Phase
from games.web.table.plans import Plan
from games.wording.cards import all_of, card_name, row_name


@dataclass(frozen=True)
class Tap:
    form: Literal["plan", "aim", "move"]  # only "move" changes the game
    name: str
    value: str
    label: str
    cards: Cards = ()


def row_taps(plan: Plan, names: dict[int, str]) -> dict[str, Tap]:
    """Return a tap for each row in which the picked card can end."""
    taps = {}
    for key, (lay, *others) in plan.targets.items():
        if others:
            label = _("Lay two cards on your %(row)s") % {"row": row_name(lay.colour)}
            taps[key] = Tap("aim", "row", key, label)
        else:
            taps[key] = lay_tap(plan, lay, names)
    return taps


def lay_tap(plan: Plan, lay: Lay, names: dict[int, str]) -> Tap:
    words = {"cards": all_of(map(card_name, lay.cards)), "row": row_name(lay.colour)}
    match lay:
        case Block():
            label = _("Block %(name)s’s %(row)s with %(cards)s")
            words["name"] = names[lay.seat]
        case Free():
            label = _("Free your %(row)s with %(cards)s")
        case _:
            label = _("Lay %(cards)s on your %(row)s")
    if plan.finishes(lay):
        return Tap("move", "action", str(lay), label % words, lay.cards)
    return Tap("plan", "lay", str(lay), label % words, lay.cards)


def stock_tap(plan: Plan) -> Tap | None:
    # With a card in the air, a tap on a pile would end the laying by accident.
    if plan.phase is Phase.DISCARD or plan.card:
        return None
    return Tap("move", "action", str(Draw()), _("Draw from the stock"))


def discard_pile_tap(plan: Plan) -> Tap | None:
    if plan.card and plan.phase is Phase.DISCARD:
        label = _("Discard %(card)s") % {"card": card_name(plan.card)}
        return Tap("move", "action", str(Discard(plan.card)), label)
    if stock_tap(plan) and (top := plan.view.table.top_discard):
        label = _("Take %(card)s from the discard pile") % {"card": card_name(top)}
        return Tap("move", "action", str(Take()), label)
    return None


def draw_all_tap(plan: Plan) -> Tap | None:
    assert plan.view.turn is not None
    count = min(plan.view.turn.draws_left, plan.view.table.cards_to_draw)
    if count < 2 or plan.card:
        return None
    label = _("Draw all %(count)d") % {"count": count}
    return Tap("move", "action", ",".join([str(Draw())] * count), label)
