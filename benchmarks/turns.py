"""A client that plays single turns in the games that `population.py` made."""

import json
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any

from stack import Stack


@dataclass(frozen=True)
class Turn:
    """A turn that waits to be played."""

    game: str
    version: int
    player: str
    next_player: str


def waiting_turns(stack: Stack, count: int) -> list[Turn]:
    """Pick games at random, so that a large database cannot answer from one warm corner."""
    rows = stack.query(
        """SELECT game.id, game.version, player.name, other.name FROM games_game game
           JOIN games_seat own ON own.game_id = game.id AND own.number = game.turn_seat
           JOIN games_seat facing ON facing.game_id = game.id AND facing.id <> own.id
           JOIN accounts_user player ON player.id = own.owner_id
           JOIN accounts_user other ON other.id = facing.owner_id
           WHERE game.id ~ '^game[0-9]+$' ORDER BY random() LIMIT %s""",
        count,
    )
    return [Turn(*each) for each in rows]


def play_turn(stack: Stack, turn: Turn) -> None:
    move = {"version": turn.version, "actions": ["draw", "discard auto"]}
    _ask(stack, turn.player, "POST", f"games/{turn.game}/moves/", json.dumps(move))


def list_games(stack: Stack, turn: Turn) -> None:
    assert _ask(stack, turn.player, "GET", "games/")["results"]


def _ask(stack: Stack, player: str, method: str, path: str, body: str | None = None) -> Any:
    token = player.replace("player", "token")
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with closing(HTTPConnection("127.0.0.1", stack.port, timeout=30)) as connection:
        connection.request(method, f"/api/v1/{path}", body, headers)
        response = connection.getresponse()
        answer = json.load(response)
    assert response.status == 200, answer
    return answer
