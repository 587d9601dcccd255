"""The engine against games played by an independent implementation of the rules."""

import json
from pathlib import Path

import pytest

from games.engine.record import read_record
from games.engine.rules import legal_actions

VECTORS = [
    json.loads(line) for line in Path(__file__).with_name("vectors.jsonl").read_text().splitlines()
]


def describe(state):
    table = state.table
    return {
        "turn": table.turn and table.turn.seat,
        "phase": table.turn and table.turn.phase,
        "hands": [list(hand) for hand in state.hands],
        "rows": [
            {row.colour: {"cards": list(row.cards), "blocker": row.blocker} for row in spot.rows}
            for spot in table.spots
        ],
        "stock": list(state.stock),
        "discard": list(table.discard),
        "aside": list(state.aside),
        "ending": table.ending,
        "places": table.places,
    }


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["commitment"][:8])
def test_every_step_agrees(vector):
    record = read_record(vector)
    *before, last = record.states()

    for state, move in zip(before, vector["moves"], strict=True):
        legal = legal_actions(state.view(state.table.turn.seat))
        assert "|".join(map(str, legal)) == move["legal"]
    assert describe(last) == vector["final"]
    record.verify()
