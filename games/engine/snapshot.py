"""A state as plain JSON data, for storing. The seed is left out: it is derived from the secret."""

from functools import lru_cache
from typing import Any

from games.engine.cards import Card, Cards, Colour
from games.engine.rows import Row
from games.engine.state import State
from games.engine.table import Ending, Phase, Rules, Spot, Table, Turn

Snapshot = dict[str, Any]

_CARDS = {card.value: card for card in Card}  # several times faster than the enum's own look-up


class UnreadableSnapshot(ValueError):
    pass


def dump(state: State) -> Snapshot:
    table, turn = state.table, state.table.turn
    return {
        "hands": [" ".join(hand) for hand in state.hands],
        "rows": [
            [[row.colour, " ".join(row.cards), row.blocker] for row in spot.rows]
            for spot in table.spots
        ],
        "stock": " ".join(state.stock),
        "aside": " ".join(state.aside),
        "discard": " ".join(table.discard),
        "reshuffles": state.reshuffles,
        "turn": turn and [turn.number, turn.seat, turn.phase, turn.laid, turn.draws_left],
        "idle_turns": table.idle_turns,
        "finished": list(table.finished),
        "resigned": list(table.resigned),
        "ending": table.ending,
    }


def load(snapshot: Snapshot, rules: Rules, seed: str) -> State:
    if not rules.is_known:
        raise UnreadableSnapshot(f"rules version {rules.version} is unknown")
    try:
        return _load(snapshot, rules, seed)
    except (AttributeError, KeyError, TypeError, ValueError):
        # The cause is dropped, since its message may name a hidden card.
        raise UnreadableSnapshot("the stored state cannot be read") from None


def _load(data: Snapshot, rules: Rules, seed: str) -> State:
    hands = tuple(_cards(hand) for hand in data["hands"])
    stock, aside = _cards(data["stock"]), _cards(data["aside"])
    table = Table(
        rules=rules,
        spots=tuple(
            Spot(len(hand), tuple(_row(*row) for row in rows))
            for hand, rows in zip(hands, data["rows"], strict=True)
        ),
        turn=_turn(*data["turn"]) if data["turn"] else None,
        stock_size=len(stock),
        aside_size=len(aside),
        discard=_cards(data["discard"]),
        idle_turns=data["idle_turns"],
        finished=tuple(data["finished"]),
        resigned=tuple(data["resigned"]),
        ending=Ending(data["ending"]) if data["ending"] else None,
    )
    return State(table, hands, stock, aside, seed, data["reshuffles"])


def _cards(codes: str) -> Cards:
    return tuple(map(_CARDS.__getitem__, codes.split()))


@lru_cache(maxsize=1024)  # the same few rows lie on most tables
def _row(colour: str, cards: str, blocker: str | None) -> Row:
    return Row(Colour(colour), _cards(cards), Card(blocker) if blocker else None)


def _turn(number: int, seat: int, phase: str, laid: int, draws_left: int) -> Turn:
    return Turn(number, seat, Phase(phase), laid, draws_left)
