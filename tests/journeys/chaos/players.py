"""Players who keep going through every fault, and remember what the server promised them."""

import random
import sqlite3
import threading
import time
from contextlib import suppress
from dataclasses import replace
from email.message import EmailMessage
from email.utils import make_msgid
from http.client import HTTPException
from itertools import count

import psycopg

from tests.journeys.client import next_action
from tests.journeys.processes import wait_until

GAMES_PER_THREAD = 8


def token_of(mail):
    return mail["Message-ID"].strip("<>").partition("@")[0]


class Crowd:
    """Ada plays by API against Ben (by API), Mia (by mail) and a bot."""

    def __init__(self, site, urls):
        self._site, self._urls = site, urls
        self.ada, self.ben, self.mia = map(site.adduser, ["Ada", "Ben", "Mia"])
        self.games = []
        self.acknowledged = []  # (game, number in the log, seat, action)
        self.no_more_games, self.resting, self.dismissed = (threading.Event() for _ in range(3))
        self._numbers = count()

    def play_by_api(self):
        running = []
        while (running or not self.no_more_games.is_set()) and not self.dismissed.wait(0.1):
            if self.resting.is_set():
                continue
            while len(running) < GAMES_PER_THREAD and not self.no_more_games.is_set():
                running.append(self._start_game())
            running = [table for table in running if self._play(*table)]

    def play_by_mail(self, smtp, mailbox):
        """Answer each of Mia's turns exactly once, so that a lost reply would stall its game."""
        read, answered = 0, set()
        while not self.dismissed.wait(0.1):
            for mail in [] if self.resting.is_set() else smtp.to(self.mia.address)[read:]:
                read += 1
                turns = self._turns_shown_in(mail) - answered
                if turns:
                    answered |= turns
                    mailbox.put(self._reply(mail, "auto"))

    def _start_game(self):
        number = next(self._numbers)
        other = [self.ben, self.mia, None][number % 3]
        data = {"opponents": [{"player": other.name} if other else {"bot": "easy"}]}
        game = self._insist(self.ada, "POST", "games/", data, {"Idempotency-Key": f"game-{number}"})
        if other:
            self._insist(other, "POST", f"games/{game['id']}/join/", {})
        self.games.append(game["id"])
        return game["id"], [self.ada, self.ben] if other is self.ben else [self.ada]

    def _play(self, game_id, players):
        """Let each player take a turn if they can. Return whether the game goes on."""
        for player in players:
            game = self._insist(player, "GET", f"games/{game_id}/")
            while game["you"]["legal_actions"]:
                version, action = game["version"], next_action(game)
                move = {"version": version, "actions": [action]}
                game = self._insist(player, "POST", f"games/{game_id}/moves/", move)
                self.acknowledged.append((game_id, version + 1, game["you"]["seat"], action))
        return game["status"] == "active"

    def _insist(self, player, *request):
        """Repeat a request, at any of the web servers, until it is answered."""

        def answered():
            assert not self.dismissed.is_set(), "the test is over"
            with suppress(OSError, HTTPException):
                answer = replace(player, url=random.choice(self._urls)).request(*request)
                assert answer.status in (200, 201, 503), (request, answer.status, answer.text)
                if answer.status != 503:
                    return answer.json
            return time.sleep(0.2)

        return wait_until(answered, request)

    def _turns_shown_in(self, mail):
        def rows():
            with suppress(psycopg.OperationalError, sqlite3.OperationalError):
                statement = "SELECT seat_id, turn FROM games_replytoken WHERE token = %s"
                return self._site.query(statement, token_of(mail))

        return {row for row in wait_until(rows, "the token of a sent mail") if row[1]}

    def _reply(self, mail, text):
        reply = EmailMessage()
        reply["From"], reply["To"] = self.mia.address, mail["Reply-To"]
        reply["Message-ID"] = make_msgid(domain="example.org")
        reply.set_content(text)
        return reply.as_bytes()
