"""A player who knows the server only by HTTP."""

import json
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from urllib.parse import urlsplit

from tests.journeys.processes import wait_until


@dataclass
class Answer:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)


def fetch(url, method="GET", body=None, headers=None):
    """Make one request, and follow no redirect."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=30)
    try:
        path = parts._replace(scheme="", netloc="", fragment="").geturl()
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read())
    finally:
        connection.close()


@dataclass
class Client:
    url: str
    token: str
    name: str = ""
    address: str = ""

    def request(self, method, path, data=None, headers=None):
        own = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        body = None if data is None else json.dumps(data)
        return fetch(f"{self.url}/api/v1/{path}", method, body, own | (headers or {}))

    def get(self, path):
        return _accepted(self.request("GET", path))

    def post(self, path, **data):
        return _accepted(self.request("POST", path, data))

    def look(self, game):
        return self.get(f"games/{game['id']}/")

    def move(self, game, *actions):
        return self.post(f"games/{game['id']}/moves/", version=game["version"], actions=actions)

    def start_game(self, opponent, **terms):
        """Return a dealt game against another client, or against the bot of that name."""
        if isinstance(opponent, str):
            return self.post("games/", opponents=[{"bot": opponent}], **terms)
        game = self.post("games/", opponents=[{"player": opponent.name}], **terms)
        opponent.post(f"games/{game['id']}/join/")
        return self.look(game)

    def wait_for_turn(self, game):
        """Return the game once it is this player's turn, or over."""

        def ready():
            seen = self.look(game)
            return (seen["you"]["legal_actions"] or not seen["turn"]) and seen

        return wait_until(ready, f"the turn of {self.name}")

    def take_turn(self, game):
        game = self.look(game)
        while game["you"]["legal_actions"]:
            number = game["turn"]["number"]
            game = self.move(game, next_action(game))
            if not game["turn"] or game["turn"]["number"] != number:
                break
        return game

    def play_out(self, game):
        """Play against bots to the end."""
        while (game := self.wait_for_turn(game))["turn"]:
            self.take_turn(game)
        return game


def in_turn_order(game, *players):
    """Return the players, given by seat, with the one on turn first."""
    index = game["turn"]["seat"] - 1
    return players[index:] + players[:index]


def next_action(game):
    """Lay a card where one fits, else draw, else discard."""
    legal = game["you"]["legal_actions"]
    lays = [action for action in legal if action.startswith(("play", "free"))]
    return lays[0] if lays else "draw" if "draw" in legal else "discard auto"


def _accepted(answer):
    assert answer.status < 300, answer.text
    return answer.json
