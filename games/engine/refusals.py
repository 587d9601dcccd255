"""Why an action is not allowed, as a code with parameters that any language can word."""

from dataclasses import dataclass
from enum import StrEnum, auto

from games.engine.actions import Action, Wish
from games.engine.cards import Card, Colour


class Reason(StrEnum):
    """The rule that stands in the way. The comment names the fields of `Refusal` that are set."""

    GAME_OVER = auto()
    SEAT_HAS_LEFT = auto()
    NOT_YOUR_TURN = auto()

    NO_STANDSTILL = auto()
    NOT_A_MOVE = auto()

    LAYING_IS_OVER = auto()
    NEEDS_WHOLE_LAY = auto()
    DRAW_FIRST = auto()  # number: the draws owed
    DRAWING_IS_OVER = auto()
    DISCARD_PILE_EMPTY = auto()

    NOT_IN_HAND = auto()  # card
    ONLY_ONE_IN_HAND = auto()  # card
    UNSEEN_CARD = auto()  # card

    ROW_LIMIT = auto()  # number: the limit
    TABLE_COLOUR_LIMIT = auto()  # number: the limit
    ROW_BLOCKED = auto()  # colour, number: the blocked position
    DOES_NOT_FIT = auto()  # card, colour, number: the position to fill
    SUPER_JOKER_AS_SIX = auto()  # colour
    TOO_MANY_JOKERS = auto()  # colour, number: the position to fill
    PAIR_NOT_NEEDED = auto()  # card: the joker

    NO_SUCH_OPPONENT = auto()  # number: the seat
    NO_ROW_TO_BLOCK = auto()  # colour
    ALREADY_BLOCKED = auto()  # colour
    SIX_CANNOT_BE_BLOCKED = auto()
    SUPER_JOKER_CANNOT_BLOCK = auto()
    BLOCKER_HAS_ROW_COLOUR = auto()  # colour
    BLOCKER_DOES_NOT_FIT = auto()  # card, colour, number: the position to block
    BLOCKING_JOKER_TOO_MANY = auto()  # colour, number: the position to block

    NOT_BLOCKED = auto()  # colour
    EXTRA_DOES_NOT_FIT = auto()  # card, number: the blocked position


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: Reason
    card: Card | None = None
    colour: Colour | None = None
    number: int | None = None


class IllegalAction(Exception):
    """`wish`, at `index` of its request, was refused; `fitting` lists what was legal there."""

    def __init__(self, refusal: Refusal, wish: Wish, fitting: list[Action], index: int = 0) -> None:
        super().__init__(f"{wish} is not allowed: {refusal.reason.replace('_', ' ')}")
        self.refusal = refusal
        self.wish = wish
        self.fitting = fitting
        self.index = index
