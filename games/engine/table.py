"""The public side of a game: what a spectator knows."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, NamedTuple, Self

from games.engine.cards import Card, Cards, Colour
from games.engine.rows import Row

RULES_VERSION = 1
MIN_PLAYERS = 2
MAX_PLAYERS = 4
HAND_SIZE = 6
CARDS_PER_LAY = 2
IDLE_TURNS_PER_SEAT = 10
STANDSTILL_ROUNDS = 3
ROW_LIMITS = {2: 4, 3: 3, 4: 2}
_UNOPENED = {colour: Row(colour) for colour in Colour}


class ColourLimit(StrEnum):
    PLAYER = "player"
    TABLE = "table"


class Phase(StrEnum):
    LAY = "lay"
    DRAW = "draw"
    DISCARD = "discard"


class Ending(StrEnum):
    ROW = "row"
    RESIGNATION = "resignation"
    STALEMATE = "stalemate"
    AGREED = "agreed"


@dataclass(frozen=True, slots=True)
class Rules:
    """A game's options, and the version of the rules by which it is played.

    An option is a bool or a `StrEnum`. Its default is how games were played before it existed.
    """

    play_on: bool = False
    colour_limit: ColourLimit = ColourLimit.PLAYER
    version: int = RULES_VERSION

    @classmethod
    def from_json(cls, data: Mapping[str, object], version: int = RULES_VERSION) -> Self:
        """Read the options, ignoring unknown keys, or raise `ValueError`."""
        options = {name: _read_option(name, data[name]) for name in RULE_OPTIONS if name in data}
        return cls(**options, version=version)

    def to_json(self) -> dict[str, Any]:
        """Return the options. The version is stored beside them."""
        return {name: getattr(self, name) for name in RULE_OPTIONS}

    @property
    def is_known(self) -> bool:
        """Whether this engine can play by them. It plays by every earlier version too."""
        return 1 <= self.version <= RULES_VERSION


# Each option's default, by name.
RULE_OPTIONS: dict[str, Any] = {f.name: f.default for f in fields(Rules) if f.name != "version"}


def _read_option(name: str, value: object) -> Any:
    kind: Any = type(RULE_OPTIONS[name])
    if kind is bool:
        if not isinstance(value, bool):
            raise ValueError(f'"{name}" must be true or false')
    elif value not in list(kind):
        choices = " or ".join(f'"{choice}"' for choice in kind)
        raise ValueError(f'"{name}" must be {choices}')
    return kind(value)


@dataclass(frozen=True, slots=True)
class Turn:
    number: int
    seat: int
    phase: Phase = Phase.LAY
    laid: int = 0
    draws_left: int = 1


@dataclass(frozen=True, slots=True)
class Spot:
    """What lies before one seat. Rows are in the order in which they were opened."""

    hand_size: int
    rows: tuple[Row, ...] = ()

    def row(self, colour: Colour) -> Row:
        """Return the row of that colour, an empty one if it has not been opened."""
        for row in self.rows:
            if row.colour is colour:
                return row
        return _UNOPENED[colour]

    def with_row(self, new: Row) -> "Spot":
        if not self.row(new.colour).cards:
            return Spot(self.hand_size, (*self.rows, new))
        rows = tuple(new if row.colour is new.colour else row for row in self.rows)
        return Spot(self.hand_size, rows)


class Table(NamedTuple):
    """A tuple, since every action makes several copies and a dataclass is slow to copy."""

    rules: Rules
    spots: tuple[Spot, ...]
    turn: Turn | None
    stock_size: int
    aside_size: int
    discard: Cards  # top last
    idle_turns: int = 0
    finished: tuple[int, ...] = ()  # seats, in the order in which they left
    resigned: tuple[int, ...] = ()
    ending: Ending | None = None

    def spot(self, seat: int) -> Spot:
        return self.spots[seat - 1]

    @property
    def seats(self) -> range:
        return range(1, len(self.spots) + 1)

    @property
    def playing(self) -> list[int]:
        """The seats that have neither finished nor resigned."""
        left = self.finished + self.resigned
        return [seat for seat in self.seats if seat not in left]

    @property
    def idle_rounds(self) -> int:
        return self.idle_turns // len(self.playing)

    @property
    def turns_to_stalemate(self) -> int:
        """How many more turns without a card laid end the game, the one under way included."""
        return IDLE_TURNS_PER_SEAT * len(self.playing) - self.idle_turns

    @property
    def is_stalled(self) -> bool:
        """Whether the game has stood still for so long that it may be ended by agreement."""
        return self.turn is not None and self.idle_rounds >= STANDSTILL_ROUNDS

    @property
    def is_draw(self) -> bool:
        """Whether the game has ended without a winner."""
        return self.ending in (Ending.STALEMATE, Ending.AGREED) and not self.finished

    @property
    def row_limit(self) -> int:
        return ROW_LIMITS[len(self.spots)]

    @property
    def top_discard(self) -> Card | None:
        return self.discard[-1] if self.discard else None

    @property
    def cards_to_draw(self) -> int:
        return self.stock_size + self.aside_size + len(self.discard)

    def colours_in_use(self, seat: int) -> set[Colour]:
        """Return the colours that count against the row limit when `seat` opens a row."""
        shared = self.rules.colour_limit is ColourLimit.TABLE
        spots = self.spots if shared else (self.spot(seat),)
        return {row.colour for spot in spots for row in spot.rows}

    def may_build(self, seat: int, colour: Colour) -> bool:
        colours = self.colours_in_use(seat)
        return colour in colours or len(colours) < self.row_limit

    def place(self, seat: int) -> int | None:
        """Return the seat's place as soon as it is certain."""
        if seat in self.finished:
            return self.finished.index(seat) + 1
        if seat in self.resigned:
            return len(self.spots) - self.resigned.index(seat)
        return len(self.finished) + 1 if self.ending else None

    @property
    def places(self) -> list[int | None]:
        return [self.place(seat) for seat in self.seats]
