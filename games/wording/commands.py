"""Moves as a player would type them in a reply, with colours spelled out."""

from collections.abc import Iterable
from itertools import groupby
from typing import assert_never

from django.utils.translation import pgettext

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
from games.wording.cards import all_of, card_name, colour_name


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
