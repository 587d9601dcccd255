"""What a reply can ask for. A move is kept as vague as it was typed, until a view settles it."""

from dataclasses import dataclass
from enum import Enum, auto

from games.engine.cards import Card, Colour


@dataclass(frozen=True, slots=True)
class Hue:
    """A colour as typed. A bare G is green, but a German may mean Gelb by it."""

    colour: Colour
    bare_g: bool = False


@dataclass(frozen=True, slots=True)
class Mention:
    """A card as typed, perhaps in part: "red 4", "the 4", "a joker"."""

    hue: Hue | None = None
    number: int | None = None
    joker: bool = False
    super_joker: bool = False

    @property
    def cards(self) -> list[Card]:
        """The cards that fit the description."""
        if self.super_joker:
            return [Card.SJ]
        return [
            card
            for card in Card
            if (self.hue is None or card.colour is self.hue.colour)
            and (self.number is None or card.number == self.number)
            and (card.is_joker or not self.joker)
        ]


@dataclass(frozen=True, slots=True)
class PlayCard:
    card: Mention
    row: Hue | None = None


@dataclass(frozen=True, slots=True)
class BlockRow:
    seats: frozenset[int] | None = None  # several, if they share the name that was typed
    row: Hue | None = None
    card: Mention = Mention()


@dataclass(frozen=True, slots=True)
class FreeRow:
    row: Hue | None = None
    card: Mention = Mention()
    extra: Mention = Mention()


@dataclass(frozen=True, slots=True)
class DrawCard:
    pass


@dataclass(frozen=True, slots=True)
class TakeCard:
    card: Mention = Mention()


@dataclass(frozen=True, slots=True)
class DiscardCard:
    card: Mention | None  # None leaves the choice to the server
    may_mean_lay: bool = False  # "ablegen"


@dataclass(frozen=True, slots=True)
class BareCard:
    """A card with no verb, which is enough only as the answer to "which one do you discard?"."""

    card: Mention


@dataclass(frozen=True, slots=True)
class Choice:
    number: int
    may_mean_card: bool = False  # "die Fünf"


@dataclass(frozen=True, slots=True)
class Autoplay:
    """The server is to play the rest of the turn."""


@dataclass(frozen=True, slots=True)
class Say:
    text: str


@dataclass(frozen=True, slots=True)
class Rename:
    name: str


@dataclass(frozen=True, slots=True)
class Vacation:
    until: str  # for `dates.read_date`, which needs to know the player's today


class Keyword(Enum):
    YES = auto()
    OK = auto()  # accepts an invitation, but is no answer to "do you really want to resign?"
    NO = auto()
    RESIGN = auto()
    STATUS = auto()
    HELP = auto()
    BACK = auto()
    REMATCH = auto()


ANSWERS = frozenset({Keyword.YES, Keyword.OK, Keyword.NO})

Step = (
    PlayCard | BlockRow | FreeRow | DrawCard | TakeCard | DiscardCard | BareCard | Choice | Autoplay
)
Request = Say | Rename | Vacation | Keyword
Command = Step | Request
