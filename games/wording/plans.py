"""What a player could do, put as an offer: "lay red 1 and red 2, then draw 3 cards"."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.actions import Action, Block, Discard, Free, Play, PlayPair, Take
from games.engine.cards import Card
from games.engine.view import View
from games.wording.cards import all_of, card_name, row_name


def word_plan(view: View, plan: Sequence[Action], names: Mapping[int, str]) -> str:
    """Word the actions of `plan`, and the draws from the stock that are owed after them."""
    return ", ".join(_steps(view, plan, names))


def _steps(view: View, plan: Sequence[Action], names: Mapping[int, str]) -> Iterator[str]:
    laid: list[str] = []
    steps: list[str] = []
    for action in plan:
        cards = all_of(map(card_name, action.cards))
        match action:
            case Play(card=Card.SJ):
                row = row_name(action.colour)
                laid.append(_("a super joker (%(row)s)") % {"row": row})
            case Play() | PlayPair():
                laid.append(cards)
            case Block():
                facts = {"name": names[action.seat], "row": row_name(action.colour), "card": cards}
                steps.append(_("block %(name)s’s %(row)s with %(card)s") % facts)
            case Free():
                facts = {"row": row_name(action.colour), "cards": cards}
                steps.append(_("free your %(row)s with %(cards)s") % facts)
            case Take():
                card = card_name(view.table.discard[-1])
                steps.append(_("take %(card)s from the discard pile") % {"card": card})
            case Discard():
                steps.append(_("discard %(card)s") % {"card": cards})
            case _:
                continue  # a draw is counted below, among those still owed
        view = view.after(action)

    if laid:
        yield _("lay %(cards)s") % {"cards": all_of(laid)}
    yield from steps
    if view.seat in view.table.finished:
        yield _("and your row is complete!")
    elif view.turn and (count := view.turn.draws_left):
        yield ngettext("draw %(count)d card", "draw %(count)d cards", count) % {"count": count}
