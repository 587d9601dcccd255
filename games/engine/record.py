"""The portable record of a game that has ended, and the check that it is sound."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from games.engine.actions import Move
from games.engine.chance import SALT_PATTERN, commitment_to, seed_from
from games.engine.notation import UnreadableAction, parse_action
from games.engine.refusals import IllegalAction
from games.engine.state import State, apply, deal
from games.engine.table import MAX_PLAYERS, MIN_PLAYERS, RULES_VERSION, Rules

FORMAT = "madn-record/1"
ABORTED = "aborted"
# Every record names these options. One that came later has its default where it is missing.
_FIRST_OPTIONS = ("colour_limit", "play_on")

T = TypeVar("T")
_JSON_NAMES = {str: "a string", int: "a whole number", bool: "true or false", list: "a list"}


class FaultyRecord(ValueError):
    """The message names the first fault."""


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    players: list[str]
    commitment: str
    secret: str
    salts: list[str]
    moves: list[Move]
    ending: str
    places: list[int | None] | None
    rules_version: int = RULES_VERSION

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", replace(self.rules, version=self.rules_version))

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "rules_version": self.rules_version,
            "rules": self.rules.to_json(),
            "players": self.players,
            "commitment": self.commitment,
            "secret": self.secret,
            "salts": self.salts,
            "moves": [{"seat": move.seat, "action": str(move.action)} for move in self.moves],
            "ending": self.ending,
            "places": self.places,
        }

    def states(self) -> Iterator[State]:
        """Yield the deal, then the game after each move."""
        start = deal(self.rules, len(self.players), seed_from(self.secret, self.salts))
        yield start
        yield from (state for state, _ in replay(start, self.moves))

    def verify(self) -> None:
        """Raise `FaultyRecord` unless the commitment, the moves and the result all hold."""
        if commitment_to(self.secret) != self.commitment:
            raise FaultyRecord("the commitment does not match the secret")
        *_, last = self.states()
        ending = last.table.ending or ABORTED
        places = last.table.places if last.table.ending else None
        if ending != self.ending:
            found = f'ends by "{ending}"' if last.table.ending else "has not ended"
            raise FaultyRecord(f"the ending is given as {self.ending!r}, but the replay {found}")
        if places != self.places:
            raise FaultyRecord(f"the places are given as {self.places}, but should be {places}")


def replay(state: State, moves: Iterable[Move]) -> Iterator[tuple[State, Move]]:
    """Yield the game after each of `moves`, with the move as the engine logs it."""
    for number, move in enumerate(moves, start=1):
        if move.seat not in state.table.seats:
            raise FaultyRecord(f"move {number}: there is no seat {move.seat}")
        try:
            state, logged = apply(state, move.seat, move.action)
        except IllegalAction as error:
            raise FaultyRecord(f"move {number} by seat {move.seat}: {error}") from None
        yield state, logged


def read_record(data: object) -> Record:
    """Read parsed JSON, ignoring unknown keys, or raise `FaultyRecord`."""
    if not isinstance(data, dict):
        raise FaultyRecord("a record must be a JSON object")
    if data.get("format") != FORMAT:
        raise FaultyRecord(f'"format" must be "{FORMAT}"')
    rules = _read_rules(data)
    players, salts = _list_of(data, "players", str), _list_of(data, "salts", str)
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise FaultyRecord(f'"players" must list {MIN_PLAYERS} to {MAX_PLAYERS} names')
    if len(salts) != len(players) or not all(re.match(SALT_PATTERN, salt) for salt in salts):
        raise FaultyRecord('"salts" must hold one per player, each up to 64 of A-Za-z0-9_-')
    if not re.fullmatch("[0-9a-f]{64}", secret := _field(data, "secret", str)):
        raise FaultyRecord('"secret" must be 64 lower-case hex digits')
    return Record(
        rules=rules,
        rules_version=rules.version,
        players=players,
        commitment=_field(data, "commitment", str),
        secret=secret,
        salts=salts,
        moves=[_read_move(n, move) for n, move in enumerate(_list_of(data, "moves", dict), 1)],
        ending=_field(data, "ending", str),
        places=None if data.get("places") is None else [*_list_of(data, "places", int)],
    )


def _read_rules(data: dict[str, Any]) -> Rules:
    version = _field(data, "rules_version", int)
    if not Rules(version=version).is_known:
        raise FaultyRecord(f"rules version {version} is unknown")
    options = _field(data, "rules", dict)
    for name in _FIRST_OPTIONS:
        _field(options, name, object)
    try:
        return Rules.from_json(options, version)
    except ValueError as error:
        raise FaultyRecord(str(error)) from None


def _read_move(number: int, data: dict[str, Any]) -> Move:
    try:
        return Move(_field(data, "seat", int), parse_action(_field(data, "action", str)))
    except (FaultyRecord, UnreadableAction) as error:
        raise FaultyRecord(f"move {number}: {error}") from None


def _field(data: dict[str, Any], key: str, kind: type[T]) -> T:
    if key not in data:
        raise FaultyRecord(f'"{key}" is missing')
    return _checked(data[key], kind, f'"{key}"')


def _list_of(data: dict[str, Any], key: str, kind: type[T]) -> list[T]:
    return [_checked(item, kind, f'each of "{key}"') for item in _field(data, key, list)]


def _checked(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is int):
        raise FaultyRecord(f"{what} must be {_JSON_NAMES.get(kind, 'an object')}")
    return value
