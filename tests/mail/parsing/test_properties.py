from contextlib import suppress
from datetime import date
from itertools import islice

from hypothesis import given
from hypothesis import strategies as st

from games.engine.actions import Draw
from games.engine.refusals import IllegalAction
from games.engine.rules import check_request, legal_actions, legal_lays
from games.mail.parsing.commands import Step
from games.mail.parsing.dates import read_date
from games.mail.parsing.errors import Unclear
from games.mail.parsing.message import read_message
from games.mail.parsing.mime import OverLimit
from games.mail.parsing.planning import plan_turn
from games.mail.parsing.quoting import typed_passages
from games.mail.parsing.reply import read_commands
from tests.positions import random_game

VIEWS = [
    state.view(state.table.turn.seat)
    for players in (2, 4)
    for state in islice(random_game(players, players), 250)
    if state.table.turn
]
WORDS = """play block free take draw discard ablegen lege ab auto R1 G2 G4 Y3 SJ RJ joker rot G 1 2
    7 on with Ben player Nummer Karte mal Stapel Ablagestapel , und ? Hallo ja nein LG say: name
    Urlaub bis > -- xyz"""
FRAGMENTS = [
    *(b"\n", b"\n\n", b"\r", b" ", b";", b'"', b"(", b"\xff", b"\0", b"--b\n", b"--b--\n"),
    *(b"From: ", b"mailer-daemon@x", b"Subject: ", b"=?utf-8?b?", b"=?x?q?=FF?=", b"?="),
    *(b"Content-Type: ", b"multipart/mixed; boundary=b\n", b"text/html", b"message/rfc822"),
    *(b"message/delivery-status", b"; charset=", b"utf-16", b"idna", b"; boundary*0*=x'"),
    *(b"Content-Transfer-Encoding: ", b"base64", b"uuencode", b"; format=flowed"),
    *(b"<![", b"<!--", b"<blockquote>", b"&#", b"9" * 5000, b"<a "),
]


def steps_of(text):
    commands = read_commands(typed_passages(text), {2: "Ben"})
    return [command for command in commands if isinstance(command, Step)]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.binary(max_size=4), max_size=30).map(b"".join))
def test_any_bytes_are_read_or_dropped(raw):
    with suppress(OverLimit):
        incoming = read_message(raw)
        lines = [line for passage in incoming.passages for line in passage]
        stored = "".join([incoming.sender, incoming.subject, incoming.message_id, *lines])
        assert b"\0" not in stored.encode()


@given(
    st.lists(st.sampled_from([*WORDS.split(), "\n"]), max_size=8).map(" ".join) | st.text(),
    st.sampled_from(VIEWS),
    st.booleans(),
)
def test_any_text_is_refused_or_a_legal_request(text, view, german):
    try:
        steps = steps_of(text)
        plan = plan_turn(view, steps, [[Draw()]], german=german) if steps else None
    except (Unclear, IllegalAction):
        return
    if plan:
        check_request(view, plan.wishes)
        assert plan.wishes or plan.autoplay


@given(st.text("0123456789./- janmo²", max_size=14))
def test_any_text_is_a_date_or_none(text):
    assert isinstance(read_date(text, date(2026, 12, 25)), date | None)


def test_the_notation_always_means_itself():
    for view in VIEWS:
        for request in [*legal_lays(view), *((action,) for action in legal_actions(view))]:
            wishes = plan_turn(view, steps_of(", ".join(map(str, request)))).wishes
            assert wishes[: len(request)] == request
            assert set(wishes[len(request) :]) <= {Draw()}
