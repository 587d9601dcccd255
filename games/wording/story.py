"""The log told in sentences, one for each turn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import assert_never

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.actions import Block, Discard, Draw, Free, Move, Play, PlayPair, Resign, Take
from games.engine.cards import Card
from games.wording.names import all_of, card_name, row_name


@dataclass(frozen=True)
class Passage:
    """What one seat did in a row. `deeds` has no subject: "laid red 1 and drew 2 cards"."""

    seat: int
    deeds: str


def tell_story(moves: Iterable[Move], names: Mapping[int, str]) -> list[Passage]:
    """Word `moves`, which must be the log as the reader may see it."""
    return [
        Passage(seat, all_of(_deeds(own, names)))
        for seat, own in groupby(moves, key=lambda move: move.seat)
    ]


def word_move(move: Move, names: Mapping[int, str]) -> str:
    match action := move.action:
        case Play(card=Card.SJ):
            return _("laid a super joker on the %(row)s") % {"row": row_name(action.colour)}
        case Play() | PlayPair():
            return _("laid %(cards)s") % {"cards": all_of(map(card_name, action.cards))}
        case Block():
            return _("blocked %(name)s’s %(row)s with %(card)s") % {
                "name": names[action.seat],
                "row": row_name(action.colour),
                "card": card_name(action.card),
            }
        case Free():
            return _("freed the %(row)s with %(cards)s") % {
                "row": row_name(action.colour),
                "cards": all_of(map(card_name, action.cards)),
            }
        case Draw():
            return _word_draws([move])
        case Take():
            assert move.card is not None
            return _("took %(card)s from the discard pile") % {"card": card_name(move.card)}
        case Discard():
            return _("discarded %(card)s") % {"card": card_name(action.card)}
        case Resign():
            return _("resigned")
        case _:
            assert_never(action)


def _deeds(moves: Iterable[Move], names: Mapping[int, str]) -> Iterable[str]:
    for kind, run in groupby(moves, key=_kind):
        if kind is Draw:
            yield _word_draws(list(run))
        elif kind is Play:
            cards = [card for move in run for card in move.action.cards]
            yield _("laid %(cards)s") % {"cards": all_of(map(card_name, cards))}
        else:
            yield from (word_move(move, names) for move in run)


def _kind(move: Move) -> type | None:
    """Moves of a kind are told together, but a super joker needs its row named."""
    return None if move.action.cards == (Card.SJ,) else type(move.action)


def _word_draws(draws: list[Move]) -> str:
    if seen := [card_name(draw.card) for draw in draws if draw.card]:
        return _("drew %(cards)s") % {"cards": all_of(seen)}
    count = len(draws)
    return ngettext("drew %(count)d card", "drew %(count)d cards", count) % {"count": count}
