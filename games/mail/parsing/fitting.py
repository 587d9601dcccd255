"""Finding the one legal action that a step, with parts left out, can stand for."""

from collections.abc import Sequence
from itertools import product
from typing import NoReturn

from games.engine.actions import Action, Block, Discard, Free, Play, PlayPair, Wish
from games.engine.cards import Colour
from games.engine.refusals import IllegalAction
from games.engine.rules import judge, legal_actions
from games.engine.view import View
from games.mail.parsing.commands import BlockRow, FreeRow, Hue, Mention, PlayCard
from games.mail.parsing.errors import Doubt, Unclear


def fit_play(view: View, step: PlayCard) -> Action:
    return _the_one(view, _plays(step))


def fit_joker_and_card(view: View, joker: PlayCard, card: PlayCard) -> list[Action] | None:
    """Return the lay in which a joker fills the place just before the number card, if legal."""
    lays: list[list[Action]] = []
    for first, second in product(_plays(joker), _plays(card)):
        if not first.card.is_joker or second.card.is_joker or first.colour is not second.colour:
            continue
        if not judge(view, pair := PlayPair(first.card, second.card, first.colour)):
            lays.append([pair])
        elif not judge(view, first) and not judge(view.after(first), second):
            lays.append([first, second])
    if len(lays) > 1:
        raise Unclear(Doubt.SEVERAL_FIT, options=lays)
    return lays[0] if lays else None


def fit_block(view: View, step: BlockRow) -> Action:
    opponents = [seat for seat in view.table.playing if seat != view.seat]
    seats = sorted(step.seats or opponents)
    rows = list(product(seats, _colours(step.row)))
    opened = [
        (seat, colour)
        for seat, colour in rows
        if seat in opponents and view.table.spot(seat).row(colour).cards
    ]
    blocks = product(opened or rows, step.card.cards)
    return _the_one(view, [Block(seat, colour, card) for (seat, colour), card in blocks])


def fit_free(view: View, step: FreeRow) -> Action:
    """The card named first stays in the row, as in the notation, unless only the other can."""
    colours = _colours(step.row)
    blocked = [colour for colour in colours if view.table.spot(view.seat).row(colour).blocker]
    ways = list(product(blocked or colours, step.card.cards, step.extra.cards))
    as_typed = [Free(colour, card, extra) for colour, card, extra in ways]
    swapped = [Free(colour, extra, card) for colour, card, extra in ways]
    if step.extra == Mention():
        return _the_one(view, as_typed + swapped)
    return _the_one(
        view, swapped if _legal(view, swapped) and not _legal(view, as_typed) else as_typed
    )


def fit_discard(view: View, card: Mention) -> Action:
    return _the_one(view, [Discard(each) for each in card.cards])


def check(view: View, wish: Wish) -> None:
    if refusal := judge(view, wish):
        raise IllegalAction(refusal, wish, legal_actions(view))


def _colours(hue: Hue | None) -> list[Colour]:
    return [hue.colour] if hue else list(Colour)


def _plays(step: PlayCard) -> list[Play]:
    plays = [Play(card, colour) for card, colour in product(step.card.cards, _colours(step.row))]
    matching = [play for play in plays if play.card.colour in (play.colour, None)]
    return matching or plays


def _legal(view: View, actions: Sequence[Action]) -> list[Action]:
    return [action for action in dict.fromkeys(actions) if not judge(view, action)]


def _the_one(view: View, conceivable: Sequence[Action]) -> Action:
    legal = _legal(view, conceivable)
    if len(legal) > 1:
        raise Unclear(Doubt.SEVERAL_FIT, options=[[action] for action in legal])
    return legal[0] if legal else _refuse(view, conceivable)


def _refuse(view: View, conceivable: Sequence[Action]) -> NoReturn:
    """Name the rule that is in the way, if it is the same one whatever was meant."""
    hand = set(view.hand)
    meant = [action for action in conceivable if hand.issuperset(action.cards)] or conceivable
    if len({judge(view, action) for action in meant}) == 1:
        check(view, meant[0])
    raise Unclear(Doubt.NOTHING_FITS)
