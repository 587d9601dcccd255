"""Moves in words: as a plan to offer, and as a command to type."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import assert_never

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine.actions import (
    Action,
    AutoDiscard,
    Block,
    Discard,
    Draw,
    Free,
    Play,
    PlayPair,
    Resign,
    Take,
    Wish,
)
from games.engine.cards import Card
from games.engine.table import Phase
from games.engine.view import View
from games.wording.names import all_of, card_name, colour_name, row_name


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


def as_command(wishes: Iterable[Wish]) -> str:
    """A blocked player goes by their seat's number, since a name might read as a command."""
    commands = []
    for wish, run in groupby(wishes):
        count = len(list(run))
        if wish == Draw() and count > 1:
            commands.append(pgettext("command", "draw %(count)d cards") % {"count": count})
        else:
            commands += [_command(wish)] * count
    return ", ".join(commands)


def _command(wish: Wish) -> str:
    if isinstance(wish, AutoDiscard):
        return str(wish)
    parts: dict[str, object] = {"cards": all_of(map(card_name, wish.cards))}
    if isinstance(wish, Play | Block | Free):
        parts["colour"] = colour_name(wish.colour)
    match wish:
        case Play(card=Card.SJ):
            return pgettext("command", "play super joker on %(colour)s") % parts
        case Play() | PlayPair():
            return pgettext("command", "play %(cards)s") % parts
        case Block():
            parts["seat"] = wish.seat
            return pgettext("command", "block player %(seat)d %(colour)s with %(cards)s") % parts
        case Free():
            return pgettext("command", "free %(colour)s with %(cards)s") % parts
        case Draw():
            return pgettext("command", "draw")
        case Take():
            return pgettext("command", "take")
        case Discard():
            return pgettext("command", "discard %(cards)s") % parts
        case Resign():
            return pgettext("command", "resign")
        case _:
            assert_never(wish)
