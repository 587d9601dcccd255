"""Moves in words: as a plan to offer, and as a command to type."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import assert_never

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine.actions import (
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
from games.wording.names import all_of, card_name, card_names, colour_name, row_name


def word_plan(view: View, plan: Sequence[Wish], names: Mapping[int, str]) -> str:
    """Return any legal plan in one line, a step at a time."""
    return " – ".join(plan_steps(view, plan, names))


def plan_steps(view: View, plan: Sequence[Wish], names: Mapping[int, str]) -> list[str]:
    """Return what is laid, how the hand is filled up, and how the turn ends, as far as each goes.

    Draws that the plan leaves out are counted too.
    """
    assert view.turn is not None
    laying, ending = all_of(_laying(plan, names)), all_of(_ending(plan))
    if not (laying or ending) and view.turn.phase is Phase.LAY and not view.turn.laid:
        laying = _("lay nothing")
    return [part for part in (laying, all_of(_filling_up(view, plan)), ending) if part]


def word_built(plays: Sequence[Play | PlayPair]) -> str:
    """Return the cards that go onto one's own rows. A super joker needs its row named."""
    parts = []
    for row, run in groupby(plays, lambda play: play.cards == (Card.SJ,) and row_name(play.colour)):
        cards = [card for play in run for card in play.cards]
        if not row:
            parts.append(card_names(cards))
        elif len(cards) == 1:
            parts.append(_("a super joker on the %(row)s") % {"row": row})
        else:
            parts.append(_("two super jokers on the %(row)s") % {"row": row})
    return all_of(parts)


def _laying(plan: Sequence[Wish], names: Mapping[int, str]) -> Iterator[str]:
    if plays := [wish for wish in plan if isinstance(wish, Play | PlayPair)]:
        yield _("lay %(cards)s") % {"cards": word_built(plays)}
    for wish in plan:
        match wish:
            case Block(seat, colour, card):
                facts = {"name": names[seat], "row": row_name(colour), "card": card_name(card)}
                yield _("block %(name)s’s %(row)s with %(card)s") % facts
            case Free(colour):
                facts = {"row": row_name(colour), "cards": card_names(wish.cards)}
                yield _("free your %(row)s with %(cards)s") % facts


def _filling_up(view: View, plan: Sequence[Wish]) -> Iterator[str]:
    taken, count = [], plan.count(Draw())
    for wish in plan:
        if isinstance(wish, Discard | AutoDiscard):
            break
        if isinstance(wish, Take):
            taken.append(view.table.discard[-1])
        view = view.after(wish)
    if taken:
        yield _("take %(card)s from the discard pile") % {"card": card_names(taken)}
    if view.seat in view.table.finished:
        yield _("that completes your row!")
    elif count := count + owed_draws(view):
        yield ngettext("draw %(count)d card", "draw %(count)d cards", count) % {"count": count}


def owed_draws(view: View) -> int:
    """Return how many cards the seat has yet to draw, which is fewer if the piles run out."""
    return min(view.turn.draws_left, max(view.table.cards_to_draw, 1)) if view.turn else 0


def _ending(plan: Sequence[Wish]) -> Iterator[str]:
    for wish in plan:
        match wish:
            case Discard(card):
                yield _("discard %(card)s") % {"card": card_name(card)}
            case AutoDiscard():
                yield _("discard a card that we pick")
            case Resign():
                yield pgettext("command", "resign")


def as_command(wishes: Iterable[Wish], names: Mapping[int, str] | None = None) -> str:
    """Without `names` a blocked player goes by their seat's number, which cannot be misread."""
    commands = []
    for wish, run in groupby(wishes):
        count = len(list(run))
        if wish == Draw() and count > 1:
            commands.append(pgettext("command", "draw %(count)d cards") % {"count": count})
        else:
            commands += [_command(wish, names)] * count
    return ", ".join(commands)


def _command(wish: Wish, names: Mapping[int, str] | None) -> str:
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
        case Block() if names:
            parts["name"] = names[wish.seat]
            return pgettext("command", "block %(name)s %(colour)s with %(cards)s") % parts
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
