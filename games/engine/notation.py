"""Reading the notation of actions."""

from contextlib import suppress

from games.engine.actions import (
    Action,
    Agree,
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
from games.engine.cards import Card, Colour


class UnreadableAction(ValueError):
    def __init__(self, text: str) -> None:
        super().__init__(f"{text[:40]!r} is not an action")
        self.text = text


def parse_action(text: str) -> Action:
    """Read an action in its one spelling. Whether it is legal is another question."""
    with suppress(ValueError):
        action = _read(text.split(" "))
        if action is not None and str(action) == text:
            return action
    raise UnreadableAction(text)


def parse_wish(text: str) -> Wish:
    """Read an action of a request, which may also be `discard auto`."""
    return AutoDiscard() if text == str(AutoDiscard()) else parse_action(text)


def _read(words: list[str]) -> Action | None:
    match words:
        case ["draw"]:
            return Draw()
        case ["take"]:
            return Take()
        case ["resign"]:
            return Resign()
        case ["agree"]:
            return Agree()
        case ["discard", card]:
            return Discard(Card(card))
        case ["play", "SJ", "on", colour]:
            return Play(Card.SJ, Colour(colour))
        case ["play", card]:
            return Play(Card(card), Colour(card[0]))
        case ["play", joker, card] if Card(joker).is_joker and not Card(card).is_joker:
            return PlayPair(Card(joker), Card(card), Colour(card[0]))
        case ["block", "1" | "2" | "3" | "4" as seat, colour, "with", card]:
            return Block(int(seat), Colour(colour), Card(card))
        case ["free", colour, "with", card, extra]:
            return Free(Colour(colour), Card(card), Card(extra))
    return None
