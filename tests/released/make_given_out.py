"""Use a server, and store its backup along with all that it gave out.

`python -m tests.released.make_given_out` was run once, on the release. Never run it again for the
same folder: the tests would then compare a version with itself.
"""

import json
import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from smtplib import SMTPRecipientsRefused
from unittest import mock

import django
import time_machine
from django.apps import apps
from django.test.utils import override_settings, setup_test_environment

from tests.released import STORED
from tests.released.channels import (
    CODE,
    KEYED_LINK,
    REPLY_TOKEN,
    api,
    browser,
    madn,
    reply,
    tick,
    whole_text,
)

SECRET_KEY = "the key of the stored installation, which guards nothing but tests"
BACKED_UP_AT = datetime(2026, 11, 18, 12, tzinfo=UTC)
UPGRADED_AT = BACKED_UP_AT + timedelta(minutes=5)
REASON = "Mind your manners"
OTHER_TERMS = {"turn_seconds": 86400, "skip_weekends": True, "public": True}


def rows(model):
    return apps.get_model(model).objects.order_by("pk")


def link(sent, page):
    return next(each for each in KEYED_LINK.findall(sent.body) if f"/{page}/" in each)


def token_of(sent):
    return REPLY_TOKEN.search(sent.extra_headers["Message-ID"])[0]


def cookies(client):
    return {name: cookie.value for name, cookie in client.cookies.items() if cookie.value}


def mail_to(name):
    return [sent for sent in tick() if sent.to == [f"{name}@example.org"]][-1]


def code_to(name):
    return CODE.search(mail_to(name).body)[0]


def refuse(backend, messages):
    [address] = messages[0].to
    why = (550, b"5.1.1 No such user") if address.startswith("gone") else (451, b"4.3.0 Later")
    raise SMTPRecipientsRefused({address: why})


def signed_in(name):
    client = browser()
    assert client.post(KEYED_LINK.search(madn("login-link", name))[1]).status_code == 302
    return client


class Story:
    def __init__(self, clock):
        self.clock = clock
        self.tokens = {
            name: madn("adduser", name.title(), f"{name}@example.org", *options).split()[-1]
            for name, *options in [
                ["ada"],
                ["ben"],
                ["cem"],
                ["dora"],
                ["lena", "--language=de", "--time-zone=Europe/Berlin"],
                ["mod", "--admin", "--moderator"],
            ]
        }
        self.facts = {
            "secret_key": SECRET_KEY,
            "upgraded_at": UPGRADED_AT.isoformat(),
            "api_tokens": self.tokens,
        }

    def before_backup(self, **span):
        """Go to that moment, with the server up all the while."""
        self.clock.move_to(BACKED_UP_AT - timedelta(**span))
        rows("games.Heartbeat").update(at=datetime.now(UTC))

    def ask(self, name, method, path, body=None, **headers):
        response = api(self.tokens.get(name), method, path, body, **headers)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def invite(self, name, *opponents, **terms):
        return self.ask(name, "POST", "games/", {"opponents": opponents, **terms})["id"]

    def move(self, name, game, *actions):
        body = {"version": self.ask(name, "GET", f"games/{game}/")["version"], "actions": actions}
        self.ask(name, "POST", f"games/{game}/moves/", body)
        return body

    def start(self, name, other, **terms):
        """Return a game in which it is the first player's turn."""
        game = self.invite(name, {"player": other}, **terms)
        if self.ask(other, "POST", f"games/{game}/join/", {"salt": "x7"})["turn"]["seat"] == 2:
            self.move(other, game, "draw", "discard auto")
        return game

    def choices(self, token):
        meaning = rows("games.ReplyToken").get(token=token)
        return {
            "token": token,
            "game": meaning.seat.game_id,
            "version": meaning.version,
            "second_choice": meaning.choices[1],
        }

    def earlier_days(self):
        """Start what will be due at the time of the backup."""
        self.before_backup(days=14)
        self.invite("cem", {"open": True})
        self.before_backup(days=1, hours=1)
        self.ask("dora", "PATCH", "me/", {"mail_mode": "digest", "digest_at": "12:00"})
        for _ in range(2):
            self.start("dora", "ben")
        tick()
        self.before_backup(days=1)
        digest = mail_to("dora")
        sides = set(REPLY_TOKEN.findall(whole_text(digest))) - {token_of(digest)}
        self.facts["replies"] = {"dora": self.choices(min(sides))}
        self.before_backup(minutes=61)
        self.start("dora", "ben")
        self.start("cem", "ben", turn_seconds=3600)
        self.start("cem", "ben", turn_seconds=7200)
        tick()

    def links_and_replies(self):
        self.start("ada", "ben")
        revoked = link(mail_to("ada"), "link")
        self.ask("ada", "DELETE", "me/seat-links/")
        game = self.start("ada", "ben")
        turn_mail, visit = mail_to("ada"), browser()
        visit.get(link(turn_mail, "link"))
        self.facts["replies"]["ada"] = self.choices(token_of(turn_mail))
        while True:  # until the second choice lays a card, which no default could stand in for
            self.start("lena", "ben")
            choices = self.facts["replies"]["lena"] = self.choices(token_of(mail_to("lena")))
            if choices["second_choice"][0].startswith("play"):
                break

        resigning = self.start("ben", "cem")
        asked = ["ben@example.org", token_of(mail_to("ben")), "resign"]
        reply(*asked)
        question = token_of(mail_to("ben"))

        invited_to = self.invite("ada", {"email": "guest@example.org", "name": "Guest"})
        invitation = mail_to("guest")
        self.facts |= {
            "game": game,
            "seat_link": link(turn_mail, "link"),
            "revoked_seat_link": revoked,
            "seat_cookies": cookies(visit),
            "unsubscribe_link": link(turn_mail, "unsubscribe"),
            "handled_reply": asked,
            "resignation": {"game": resigning, "token": question},
            "invitation": {
                "game": invited_to,
                "link": link(invitation, "invitation"),
                "never_link": link(invitation, "never-invite"),
                "token": token_of(invitation),
            },
        }

    def requests_to_repeat(self):
        stranger = {"email": "Far@example.org", "name": "Far", "language": "de"}
        bodies = [
            {"opponents": [{"player": "Ben"}]},
            {"opponents": [{"bot": "easy"}, {"bot": "steady"}, {"open": True}]},
            {"opponents": [{"email": "near@example.org"}, {"bot": "strong"}]},
            {
                "opponents": [stranger | {"time_zone": "Europe/Berlin"}, {"player": "Lena"}],
                "rules": {"play_on": True, "colour_limit": "table"},
                **OTHER_TERMS,
            },
        ]
        self.facts["new_games"] = [
            {"key": key, "body": body, "game": game["id"]}
            for key, body in zip("abcd", bodies, strict=True)
            for game in [self.ask("ada", "POST", "games/", body, **{"Idempotency-Key": key})]
        ]

        ada, friend = signed_in("Ada"), {"seat2_kind": "friend", "turn_seconds": 259200}
        forms = [
            friend | {"seat2_friend": "Ben", "seat3_kind": "easy", "seat4_kind": "open"},
            friend
            | {"seat2_friend": "form@example.org", "play_on": True, "table_limit": True}
            | OTHER_TERMS,
        ]
        self.facts["new_game_forms"] = [
            {"form": keyed, "leads_to": ada.post("/new/", keyed)["Location"]}
            for form in forms
            for keyed in [form | {"key": "k"}]
        ]
        self.facts["session"] = cookies(ada)

        game = self.start("ada", "ben")
        self.facts["move"] = {"game": game, "body": self.move("ada", game, "draw", "discard auto")}
        self.move("ben", game, "draw", "discard auto")

    @override_settings(MADN_RATE_LIMITS=False)
    def finished_game(self):
        game = self.invite("ben", {"bot": "steady"})
        while turn := self.ask("ben", "GET", f"games/{game}/")["turn"]:
            if turn["seat"] == 1:
                self.move("ben", game, *self.ask("ben", "GET", f"games/{game}/hint/")["actions"])
            else:
                tick()
        self.facts["finished"] = game
        record = self.ask("ben", "GET", f"games/{game}/record/")
        (STORED / "record.json").write_text(json.dumps(record) + "\n", "utf-8")

    def codes(self):
        self.before_backup(minutes=2)
        codes = self.facts["codes"] = {}
        for name in ("ben", "newcomer"):
            self.ask(None, "POST", "sign-in/code/", {"email": f"{name}@example.org"})
            codes[name] = code_to(name)
        self.ask("ben", "POST", "me/addresses/", {"email": "ben2@example.org"})
        codes["ben2"] = code_to("ben2")

        pages = self.facts["code_pages"] = {}
        for name, client, page, form in [
            ("ada", browser(), "/accounts/login/", {"login": "ada@example.org"}),
            ("eva", browser(), "/accounts/signup/", {"email": "eva@example.org", "name": "Eva"}),
            (
                "ada2",
                signed_in("Ada"),
                "/account/mail/",
                {"email": "ada2@example.org", "send_code": ""},
            ),
        ]:
            waiting = client.post(page, form)["Location"]
            pages[name] = {"page": waiting, "cookies": cookies(client), "code": code_to(name)}

        for _ in range(4):
            self.ask(None, "POST", "sign-in/code/", {"email": "eager@example.org"})
        for _ in range(5):
            api(None, "POST", "sign-in/token/", {"email": "eager@example.org", "code": "wrong"})
        self.facts["login_link"] = KEYED_LINK.search(madn("login-link", "Ada"))[1]
        self.facts["moderators_session"] = cookies(signed_in("Mod"))
        tick()

    def queued_mail(self):
        """Leave mail of many kinds unsent: some was tried once, and some not yet."""
        second = {"email": "cem2@example.org"}
        self.ask("cem", "POST", "me/addresses/", second)
        second["code"] = code_to("cem2")
        self.start("cem", "lena")
        answered = token_of(mail_to("cem"))
        self.before_backup(minutes=0)
        self.invite("cem", {"email": "gone@example.org"})
        with mock.patch("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse):
            tick()

        reply("cem@example.org", answered, "draw")
        self.ask("cem", "POST", "me/addresses/confirm/", second)
        self.ask("ben", "POST", f"games/{self.invite('cem', {'player': 'Ben'})}/decline/")
        cancelled = self.invite("cem", {"player": "Ben"}, {"open": True})
        self.ask("ben", "POST", f"games/{cancelled}/join/", {})
        self.ask("cem", "POST", f"games/{cancelled}/cancel/")
        self.invite("cem", {"player": "Lena"}, {"email": "late@example.org", "language": "de"})
        self.move("ben", self.start("ben", "lena"), "resign")
        game = self.start("lena", "cem")
        self.ask(None, "POST", "sign-in/code/", {"email": "lena@example.org"})
        browser().post("/accounts/login/", {"login": "nobody@example.org"})

        said = self.ask("cem", "POST", f"games/{game}/chat/", {"text": "Hurry up!"})["id"]
        self.ask("lena", "POST", "reports/", {"message_id": said, "reason": "unkind"})
        cem, desk = rows("accounts.User").get(name="Cem").pk, signed_in("Mod")
        for page in (f"accounts/user/{cem}/warn", f"games/game/{game}/pause"):
            assert desk.post(f"/admin/{page}/", {"reason": REASON}).status_code == 302
        # Written as rows, since a real one would take days of failing posts.
        off = rows("games.Webhook").create(owner_id=cem, url="https://hook.invalid/", enabled=False)
        data = {"webhook": off.pk}
        event = rows("games.Event").create(kind="webhook_off", recipient_id=cem, data=data)
        event.deliveries.create(due_at=BACKED_UP_AT)
        self.facts["rows"] = {
            "game": game,
            "user": cem,
            "message": said,
            "report": rows("games.Report").get().pk,
            "delivery": rows("games.Delivery").first().pk,
        }

    def what_the_release_would_send(self):
        queued = set(rows("games.Delivery").values_list("key", flat=True))
        self.clock.move_to(UPGRADED_AT)
        self.facts["queued_mail"] = [
            {
                "kind": rows("games.Delivery").get(key=token_of(sent)).event.kind,
                "id": sent.extra_headers["Message-ID"],
                "to": sent.to,
                "holds": sorted(
                    {
                        *CODE.findall(sent.body),
                        *KEYED_LINK.findall(sent.body),
                        *REPLY_TOKEN.findall(whole_text(sent)),
                        *([REASON] if REASON in sent.body else []),
                    }
                ),
            }
            for sent in tick()
            if token_of(sent) in queued
        ]


def main(folder):
    os.environ["DATABASE_URL"] = f"sqlite:///{folder}/madn.sqlite3"
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setup_test_environment()
    with (
        override_settings(SECRET_KEY=SECRET_KEY),
        time_machine.travel(BACKED_UP_AT - timedelta(days=15), tick=False) as clock,
    ):
        madn("migrate")
        story = Story(clock)
        story.earlier_days()
        story.links_and_replies()
        story.requests_to_repeat()
        story.finished_game()
        story.codes()
        story.queued_mail()
        madn("backup", folder / "backup")
        story.what_the_release_would_send()
    with closing(sqlite3.connect(folder / "backup")) as backup:
        (STORED / "backup.sql").write_text("\n".join(backup.iterdump()) + "\n", "utf-8")
    (STORED / "given-out.json").write_text(json.dumps(story.facts, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
