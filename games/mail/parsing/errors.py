"""Why a reply cannot be run as it stands, as a code with parameters that any language can word."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto

from games.engine.actions import Wish
from games.engine.cards import Card


class Doubt(StrEnum):
    """The comment names the fields of `Unclear` that are set."""

    NOT_UNDERSTOOD = auto()  # text: the line
    BELOW_OTHER_TEXT = auto()  # text: a command, but under a line that is none
    NO_VERB = auto()  # options: what could be done with the card
    SEVERAL_FIT = auto()  # options
    NOTHING_FITS = auto()
    LAY_OR_DISCARD = auto()  # options
    GREEN_OR_YELLOW = auto()  # options
    YELLOW_MEANT = auto()  # options
    NOT_ON_TOP = auto()  # card: the one that `take` would get
    NO_SUCH_CHOICE = auto()
    MORE_THAN_A_CHOICE = auto()
    MORE_THAN_A_TURN = auto()


class Unclear(Exception):
    """Each of `options` is a request that the sender may have meant, and that is legal."""

    def __init__(
        self,
        doubt: Doubt,
        *,
        text: str = "",
        card: Card | None = None,
        options: Iterable[Sequence[Wish]] = (),
    ) -> None:
        super().__init__(doubt)
        self.doubt = doubt
        self.text = text
        self.card = card
        self.options = list(dict.fromkeys(tuple(option) for option in options))
