"""What a seat may do, decided on its view alone."""

from collections.abc import Iterator, Sequence
from itertools import product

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
    Resign,
    Take,
    Wish,
)
from games.engine.cards import Card, Colour
from games.engine.laying import judge_lay
from games.engine.refusals import IllegalAction, Reason, Refusal
from games.engine.table import CARDS_PER_LAY, Phase, Turn
from games.engine.view import View


def judge(view: View, wish: Wish) -> Refusal | None:
    """Return why the seat may not do this now, or None if it may."""
    if view.table.ending:
        return Refusal(Reason.GAME_OVER)
    if view.seat not in view.table.playing:
        return Refusal(Reason.SEAT_HAS_LEFT)
    if isinstance(wish, Resign):
        return None
    if view.turn is None:
        return Refusal(Reason.NOT_YOUR_TURN)
    if refusal := _judge_order(view.turn, wish):
        return refusal
    match wish:
        case Take() if not view.table.discard:
            return Refusal(Reason.DISCARD_PILE_EMPTY)
        case Draw() | Take() | AutoDiscard():
            return None
        case Discard():
            return _judge_hand(view, wish)
        case _:
            return _judge_hand(view, wish) or judge_lay(view.table, view.seat, wish)


def check_request(view: View, wishes: Sequence[Wish]) -> None:
    """Raise `IllegalAction` unless all of `wishes` can be done in order.

    Cards drawn on the way stay unseen, or refused requests would spell out the stock.
    """
    for index, wish in enumerate(wishes):
        if refusal := judge(view, wish):
            raise IllegalAction(refusal, wish, legal_actions(view), index)
        if isinstance(wish, AutoDiscard):
            # The turn is over whichever card goes, so any will do for judging what follows.
            view, wish = View(view.table, view.seat, (Card.SJ,)), Discard(Card.SJ)  # noqa: PLW2901
        view = view.after(wish)


def legal_actions(view: View) -> list[Action]:
    """Return every legal action but `resign`, sorted by spelling."""
    if view.turn is None:
        return []
    if view.turn.phase is Phase.DISCARD:
        return [Discard(card) for card in sorted(set(view.hand))]
    draws: list[Action] = [Draw(), Take()] if view.table.discard else [Draw()]
    return sorted([*draws, *single_lays(view)], key=str)


def single_lays(view: View) -> list[Lay]:
    """Return the legal actions that lay cards, sorted by spelling."""
    if view.turn is None or view.turn.phase is not Phase.LAY:
        return []
    return sorted((lay for lay in _conceivable_lays(view) if not judge(view, lay)), key=str)


def legal_lays(view: View) -> list[tuple[Lay, ...]]:
    """Return every whole lay still possible this turn, as one or two actions, in each order."""
    lays: list[tuple[Lay, ...]] = []
    for first in single_lays(view):
        lays.append((first,))
        lays.extend((first, second) for second in single_lays(view.after(first)))
    return lays


def _judge_order(turn: Turn, wish: Wish) -> Refusal | None:
    match wish:
        case Play() | PlayPair() | Block() | Free():
            if turn.phase is not Phase.LAY:
                return Refusal(Reason.LAYING_IS_OVER)
            if turn.laid + len(wish.cards) > CARDS_PER_LAY:
                return Refusal(Reason.NEEDS_WHOLE_LAY)
        case Draw() | Take() if turn.phase is Phase.DISCARD:
            return Refusal(Reason.DRAWING_IS_OVER)
        case Discard() | AutoDiscard() if turn.phase is not Phase.DISCARD:
            return Refusal(Reason.DRAW_FIRST, number=turn.draws_left)
    return None


def _judge_hand(view: View, action: Action) -> Refusal | None:
    for card in action.cards:
        if card not in view.hand:
            return Refusal(Reason.UNSEEN_CARD if view.unseen else Reason.NOT_IN_HAND, card)
        if view.hand.count(card) < action.cards.count(card):
            return Refusal(Reason.ONLY_ONE_IN_HAND, card)
    return None


def _conceivable_lays(view: View) -> Iterator[Lay]:
    """Yield a superset of the legal lays; `judge` alone knows the rules."""
    held = set(view.hand)
    for colour in Colour:
        row = view.table.spot(view.seat).row(colour)
        own = [card for card in held if card.colour in (colour, None)]
        if row.blocker:
            yield from (Free(colour, card, extra) for card, extra in product(own, held))
            continue
        for card in own:
            yield Play(card, colour)
            if card.is_joker:
                yield from (PlayPair(card, other, colour) for other in own if not other.is_joker)
    for seat in view.table.playing:
        for row in view.table.spot(seat).rows if seat != view.seat else ():
            fitting = (card for card in held if card.number in (row.position, None))
            yield from (Block(seat, row.colour, card) for card in fitting)
