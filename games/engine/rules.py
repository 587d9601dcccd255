"""What a seat may do, decided on its view alone."""

from collections.abc import Iterator, Sequence

from games.engine.actions import (
    Action,
    Agree,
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
from games.engine.cards import HIGHEST, Card, Colour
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
    if isinstance(wish, Agree):
        return None if view.table.is_stalled else Refusal(Reason.NO_STANDSTILL)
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
        if index:
            view = _after(view, wishes[index - 1])
        refusal = judge(view, wish)
        if refusal is None and isinstance(wish, Agree):
            refusal = Refusal(Reason.NOT_A_MOVE)
        if refusal:
            raise IllegalAction(refusal, wish, legal_actions(view), index)


def legal_actions(view: View) -> list[Action]:
    """Return every legal action but `resign` and `agree`, sorted by spelling."""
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


def legal_lays(view: View, firsts: Sequence[Lay] | None = None) -> list[tuple[Lay, ...]]:
    """Return every whole lay still possible this turn, as one or two actions, in each order.

    Whoever has the `single_lays` already can pass them as `firsts`.
    """
    lays: list[tuple[Lay, ...]] = []
    for first in single_lays(view) if firsts is None else firsts:
        lays.append((first,))
        if view.turn and view.turn.laid + len(first.cards) < CARDS_PER_LAY:
            lays.extend((first, second) for second in single_lays(view.after(first)))
    return lays


def _after(view: View, wish: Wish) -> View:
    if isinstance(wish, AutoDiscard):
        # The turn is over whichever card goes, so any will do for judging what follows.
        return View(view.table, view.seat, (Card.SJ,)).after(Discard(Card.SJ))
    return view.after(wish)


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
    """Yield the lays whose cards have the right number. `judge` knows the rest of the rules."""
    held, table = set(view.hand), view.table
    jokers = [card for card in held if card.is_joker]
    fitting = {n: [*jokers] for n in range(1, HIGHEST + 2)}
    for card in held:
        if card.number:
            fitting[card.number].append(card)
    spot = table.spot(view.seat)
    for colour in Colour:
        row = spot.row(colour)
        for card in fitting[row.position]:
            if card.colour not in (colour, None):
                continue
            if row.blocker:
                yield from (Free(colour, card, extra) for extra in fitting[row.position])
                continue
            yield Play(card, colour)
            for other in fitting[row.position + 1] if card.is_joker else ():
                if other.colour is colour and not other.is_joker:
                    yield PlayPair(card, other, colour)
    for seat in table.playing:
        for row in table.spot(seat).rows if seat != view.seat else ():
            if not row.blocker:
                yield from (Block(seat, row.colour, card) for card in fitting[row.position])
