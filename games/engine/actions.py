"""What a player can do. `str(action)` is its one spelling; `cards` are those leaving the hand."""

from dataclasses import dataclass

from games.engine.cards import Card, Cards, Colour


@dataclass(frozen=True, slots=True)
class Play:
    card: Card
    colour: Colour

    @property
    def cards(self) -> Cards:
        return (self.card,)

    def __str__(self) -> str:
        return f"play SJ on {self.colour}" if self.card is Card.SJ else f"play {self.card}"


@dataclass(frozen=True, slots=True)
class PlayPair:
    """A joker together with the number card that follows it and restores the row's balance."""

    joker: Card
    card: Card
    colour: Colour

    @property
    def cards(self) -> Cards:
        return (self.joker, self.card)

    def __str__(self) -> str:
        return f"play {self.joker} {self.card}"


@dataclass(frozen=True, slots=True)
class Block:
    seat: int
    colour: Colour
    card: Card

    @property
    def cards(self) -> Cards:
        return (self.card,)

    def __str__(self) -> str:
        return f"block {self.seat} {self.colour} with {self.card}"


@dataclass(frozen=True, slots=True)
class Free:
    """`card` stays in the row; `extra` follows the blocker onto the discard pile."""

    colour: Colour
    card: Card
    extra: Card

    @property
    def cards(self) -> Cards:
        return (self.card, self.extra)

    def __str__(self) -> str:
        return f"free {self.colour} with {self.card} {self.extra}"


@dataclass(frozen=True, slots=True)
class Discard:
    card: Card

    @property
    def cards(self) -> Cards:
        return (self.card,)

    def __str__(self) -> str:
        return f"discard {self.card}"


class _Word:
    """An action that is a single word and names no card."""

    __slots__ = ()

    @property
    def cards(self) -> Cards:
        return ()

    def __str__(self) -> str:
        return type(self).__name__.lower()


@dataclass(frozen=True, slots=True)
class Draw(_Word):
    pass


@dataclass(frozen=True, slots=True)
class Take(_Word):
    pass


@dataclass(frozen=True, slots=True)
class Resign(_Word):
    pass


@dataclass(frozen=True, slots=True)
class Agree(_Word):
    """Ends a stalled game. It is nobody's move: the server logs it for the last to consent."""


@dataclass(frozen=True, slots=True)
class AutoDiscard:
    """A wish, not an action: the server picks the card and logs a real `Discard`."""

    def __str__(self) -> str:
        return "discard auto"


Lay = Play | PlayPair | Block | Free
Action = Lay | Draw | Take | Discard | Resign | Agree
Wish = Action | AutoDiscard


@dataclass(frozen=True, slots=True)
class Move:
    """A line of the log. `card` is the one drawn or taken, or None if the reader may not see it."""

    seat: int
    action: Action
    card: Card | None = None
