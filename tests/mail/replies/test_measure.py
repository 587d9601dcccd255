"""Measures how labelled replies fare, from the raw mail to the database. `brief.md` has the format.

`-s` shows each miss. `REPLIES=tuning` runs the larger and harder set to which the reader was tuned,
which prints its counts and falls short of the bounds below.
"""

import json
import os
from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import transaction

from accounts.models import User
from games.models import Game, Message, Pause, ReplyToken
from games.services.seating import new_games
from games.services.seating.invitees import Invitee
from tests.mail.inbound.mailer import logged, post, reply_to
from tests.mail.sent import deliver, token_of
from tests.positions import position
from tests.tables import fresh, move, start_game

HERE = Path(__file__).parent
POSITIONS = json.loads((HERE / "positions.json").read_text())
ADDRESS = "robin@example.org"
SETTINGS = ("name", "language", "time_zone", "mail_mode")


def own_mail(mails):
    return [mail for mail in mails if mail.to == [ADDRESS]][-1]


def set_up(situation, language):
    """Return the game, the mail that is answered and its choices."""
    others = [User.objects.create_user(name, f"{name}@example.org") for name in ("Tom", "Lena")]
    if situation == "invite":
        game = new_games.create_game(others[0], [Invitee(ADDRESS, "Robin", language)])
        return game, own_mail(deliver()), []
    robin = User.objects.create_user("Robin", ADDRESS, language=language)
    table = POSITIONS.get(situation, POSITIONS["build"])
    state = position(*table["seats"], discard=table["discard"], stock=table.get("stock", ""))
    game = start_game(robin, *others[: len(table["seats"]) - 1], position=state)
    if "before" in table:
        move(game, robin, table["before"])
    mail = own_mail(deliver())
    ReplyToken.objects.filter(pk=token_of(mail)).update(choices=table["choices"])
    if situation == "over":
        move(game, robin, "resign")
        mail = own_mail(deliver())
    elif typed := {"confirm": "resign", "waiting": "4, discard R5"}.get(situation):
        mail = own_mail(post(reply_to(mail, typed)))
    return game, mail, table["choices"]


def facts(game):
    """Return all that a reply can bring about, in the words of the labels."""
    found = [*logged(game), *["chat"] * Message.objects.exists()]
    found += {"taken": ["join"], "declined": ["decline"]}.get(fresh(game).seat(2).status, [])
    for pause in Pause.objects.filter(reason=Pause.Reason.VACATION):
        found.append(f"vacation:{pause.ends_at - timedelta(hours=12):%m-%d}")
    for other in Game.objects.exclude(pk=game.pk):
        seat = other.seat(2)
        who = "bot" if seat.bot else seat.owner or seat.invitation.address
        found.append("rematch" if hasattr(other, "rematch_of") else f"new_game:{who}")
    if robin := User.objects.with_address(ADDRESS).first():
        found += [f"{field}:{getattr(robin, field)}" for field in SETTINGS]
    return Counter(found)


def is_wanted(outcome, wanted, choices):
    expected = []
    for step in wanted:
        if step.startswith(("discard", "show")):
            expected = [each for each in expected if not each.startswith("discard")]
        expected += choices[int(step[1:]) - 1] if step[0] == "#" else [step] * (step != "show")
    discards = [each for each in outcome if each.startswith("discard")]
    if "auto" in expected:
        return bool(discards) and all(" " in each or each in ("draw", "take") for each in outcome)
    expected = [discards[0] if each == "discard *" and discards else each for each in expected]
    return without_draws(outcome) == without_draws(expected)


def without_draws(steps):
    return sorted(step for step in steps if step != "draw") or sorted(set(steps))


def fate(reply):
    game, mail, choices = set_up(reply["position"], reply["lang"])
    before = facts(game)
    if reply["position"] == "invite":
        before += Counter(
            [f"language:{reply['lang']}", "time_zone:UTC", "mail_mode:every_turn", "name:Robin"]
        )
    # A setting that is asked for and holds already changes nothing.
    wants = [
        [step for step in want if ":" not in step or step not in before] for want in reply["want"]
    ]
    answer = own_mail(post(reply_to(mail, reply["text"])))
    outcome = list((facts(game) - before).elements())
    token = ReplyToken.objects.get(pk=token_of(answer))
    if token.question == "resign" and ["ask_resign"] in wants and not outcome:
        return "at once", outcome
    if any(is_wanted(outcome, want, choices) for want in wants):
        return "at once", outcome
    if token.question or token.talk or reply["position"] == "invite":
        post(reply_to(answer, "yes"))
        settled = list((facts(game) - before).elements())
        if any(is_wanted(settled, want, choices) for want in wants):
            return "after a yes", settled
    return "otherwise" if outcome else "nothing done", outcome


@pytest.mark.slow
def test_replies_run_as_meant(db, clock):
    lines = (HERE / f"{os.environ.get('REPLIES', 'unseen')}.jsonl").read_text().splitlines()
    fates = Counter()
    for reply in map(json.loads, lines):
        with transaction.atomic():
            result, outcome = fate(reply)
            transaction.set_rollback(True)
        cache.clear()
        fates[result] += 1
        if result != "at once":
            print(result, reply, outcome)  # noqa: T201
    print(fates)  # noqa: T201
    assert fates["at once"] >= 0.8 * len(lines)
    assert fates["at once"] + fates["after a yes"] >= 0.95 * len(lines)
    assert fates["otherwise"] == 0
