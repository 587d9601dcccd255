"""What a player could do, put as an offer: "lay red 1 and red 2", then "draw 3 cards"."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.actions import Action, Block, Discard, Free, Play, PlayPair, Take
from games.engine.cards import Card
from games.engine.table import Phase
from games.engine.view import View
from games.wording.cards import all_of, card_name, row_name


def word_plan(view: View, plan: Sequence[Action], names: Mapping[int, str]) -> str:
    return " – ".join(plan_steps(view, plan, names))


def plan_steps(view: View, plan: Sequence[Action], names: Mapping[int, str]) -> list[str]:
    """Return what is done with cards of the hand, then how the hand is filled up, if at all."""
    assert view.turn is not None
    laying = all_of(_from_the_hand(plan, names))
    if not laying and view.turn.phase is Phase.LAY and not view.turn.laid:
        laying = _("lay nothing")
    return [part for part in (laying, all_of(_afterwards(view, plan))) if part]


def _from_the_hand(plan: Sequence[Action], names: Mapping[int, str]) -> Iterator[str]:
    if built := [_built(action) for action in plan if isinstance(action, Play | PlayPair)]:
        yield _("lay %(cards)s") % {"cards": all_of(built)}
    for action in plan:
        cards = all_of(map(card_name, action.cards))
        match action:
            case Block():
                facts = {"name": names[action.seat], "row": row_name(action.colour), "card": cards}
                yield _("block %(name)s’s %(row)s with %(card)s") % facts
            case Free():
                facts = {"row": row_name(action.colour), "cards": cards}
                yield _("free your %(row)s with %(cards)s") % facts
            case Discard():
                yield _("discard %(card)s") % {"card": cards}


def _built(action: Play | PlayPair) -> str:
    if action.cards == (Card.SJ,):
        return _("a super joker on the %(row)s") % {"row": row_name(action.colour)}
    return all_of(map(card_name, action.cards))


def _afterwards(view: View, plan: Sequence[Action]) -> Iterator[str]:
    for action in plan:
        if isinstance(action, Take):
            yield _("take %(card)s from the discard pile") % {
                "card": card_name(view.table.discard[-1])
            }
        if action.cards or isinstance(action, Take):  # a draw is counted among those still owed
            view = view.after(action)
    if view.seat in view.table.finished:
        yield _("that completes your row!")
    elif view.turn and (count := view.turn.draws_left):
        yield ngettext("draw %(count)d card", "draw %(count)d cards", count) % {"count": count}
