"""Mail speaks to its reader, and its subject says whether they must act."""

import re

import pytest

from games.engine.table import ColourLimit, Rules
from games.mail.inbound.process import handle_due_replies
from games.mail.inbound.receive import receive
from games.mail.outbound.letter import game_title
from games.models import Event, EventKind
from games.services.identity import privacy
from games.services.seating import new_games
from games.services.seating.invitees import Invitee
from games.services.seating.lobby import OpenSeat
from tests.mail.inbound.mailer import answer, reply_to
from tests.mail.sent import deliver, html_of
from tests.positions import position
from tests.tables import move, start_game

TABLE = position("R2 Y1 G5 B3 B6 G2 | R1", "Y3 B1 B2 G3 G4 Y6 | Y1", stock="SJ SJ R5 R4 B4")


def news_in(sent):
    return sent.subject.partition(" – ")[0]


def answer_with(sent, typed, change):
    """Return the answer to a reply, written from what `change` makes of its event's data."""
    receive(reply_to(sent, typed))
    handle_due_replies()
    event = Event.objects.filter(kind=EventKind.ANSWER).latest("pk")
    event.data = change(event.data)
    event.save()
    return deliver(sent.to[0])[0]


def test_the_subject_follows_the_turn(ada, ben):
    start_game(ada, ben, position=TABLE)
    [turn] = deliver(ada)
    replies = ["play B3", "resign", "play R2", "discard G5", "status", "draw"]
    assert [news_in(answer(turn, typed)) for typed in replies] == [
        "Your turn",
        "Please answer yes or no",
        "Please discard a card",
        "Move made, Ben is next",
        "Waiting for Ben",
        "Nothing was done",
    ]


def test_whoever_wins_while_the_others_play_on_is_told_so(ada, ben, lena):
    table = position("R6 G5 | R1 R2 R3 R4 R5", "B1", "B2", rules=Rules(play_on=True))
    start_game(ada, ben, lena, position=table, rules=Rules(play_on=True))
    assert news_in(answer(deliver(ada)[0], "1")) == "You have won"


def test_a_receipt_leaves_the_table_to_status(ada, ben):
    for typed, has_table in [("draw, discard G5", False), ("draw, discard G5\nstatus", True)]:
        start_game(ada, ben, position=TABLE)
        receipt = answer(deliver(ada)[0], typed)
        assert ("Yellow: 1 (next: 2)" in receipt.body) is has_table
        assert all(part in receipt.body for part in ("Your hand", "/link/?key=", "/rules/"))
        assert "Yellow: 1 (next: 2)" in answer(receipt, "status").body


def test_german_news_speak_to_the_player(lena, ben):
    game = start_game(lena, ben, position=TABLE)
    receipt = answer(deliver(lena)[0], "lege Rot 2, wirf Blau 6 ab")
    own = "Du hast Rot 2 gelegt, zweimal Super-Joker gezogen und Blau 6 abgeworfen."
    assert re.findall(r"(?m)^\* (.*)", receipt.body) == [own]
    assert "Lena" not in receipt.body

    move(game, ben, "block 1 R with Y3", "take", "draw", "discard B1")
    [turn] = deliver(lena)
    assert re.findall(r"(?m)^\* (.*)", turn.body) == [
        own,
        "Ben hat deine rote Reihe mit Gelb 3 blockiert, Blau 6 vom Ablagestapel genommen, "
        "1 Karte gezogen und Blau 1 abgeworfen.",
    ]
    freed = answer(turn, "befreie Rot mit Super-Joker und Blau 3")
    assert "Du hast deine rote Reihe mit Super-Joker und Blau 3 befreit" in freed.body


def test_a_suggested_block_names_the_opponent(lena, ben):
    start_game(lena, ben, position=TABLE)
    asking = answer(deliver(lena)[0], "Grün 2")
    assert "Meintest du: die gelbe Reihe von Ben mit Grün 2 blockieren" in asking.body
    shown = asking.subject + asking.body + re.sub(r"<[^>]+>", "", html_of(asking))
    assert not re.search(r"Spieler \d|Befehl|ausgeführt", shown)


def test_seats_without_a_name_are_not_called_by_number(ada, ben):
    guests = [Invitee(f"{name}@example.net") for name in ("oma", "opa")]
    new_games.create_game(ada, [ben, *guests])
    [invitation] = deliver(ben)
    assert "You would play against Ada, Guest 1 and Guest 2." in invitation.body
    waiting = answer(invitation, "yes")
    assert waiting.subject.startswith("Waiting for the others – game with Ada, Guest 1 and Guest 2")
    assert "* You are playing.\n* Guest 1 is invited." in waiting.body


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("R1 R2 /G3", "To free your red row: red 3 or a fitting joker, plus any 3 or joker."),
        ("R1 RJ /G3", "To free your red row: red 3, plus any 3 or joker."),
    ],
)
def test_a_blocked_row_says_what_frees_it(ada, ben, cards, words):
    start_game(ada, ben, position=position(f"G5 | Y1 | {cards}", "B1"))
    assert re.findall("To free your.*", deliver(ada)[0].body) == [words]


def test_an_erased_player_is_not_called_by_number(ada, ben):
    move(start_game(ada, ben), ada, "resign")
    privacy.erase(ada)
    [result] = deliver(ben)
    assert result.subject.startswith("You have won – game with Anonymous")
    assert "* Anonymous resigned." in result.body


def test_an_open_seat_is_no_opponent(ada, ben):
    game = new_games.create_game(ada, [ben, OpenSeat()])
    [invitation] = deliver(ben)
    assert "* You would play against Ada.\n* Seat 3 is open to anybody." in invitation.body
    assert game_title(game.seat(2)) == f"game with Ada ({game.pk[:4]})"


def test_an_answer_can_carry_the_rules(lena, ben):
    start_game(lena, ben, rules=Rules(colour_limit=ColourLimit.TABLE))
    sent = answer_with(deliver(lena)[0], "Spielstand", lambda data: data | {"rules": True})
    headings = re.findall(r"(.*)\n=+\n", sent.body)
    assert {"Das Ziel", "Blockieren", "Befreien", "Das Ende"} <= set(headings)
    assert "Die Grenze für die Zahl der Farben gilt für den ganzen Tisch" in sent.body


def test_an_answer_queued_by_an_earlier_release_is_written(ada, ben):
    start_game(ada, ben, position=TABLE)
    keys = "in_reply_to notes actions question offered_address help refusal"
    sent = answer_with(
        deliver(ada)[0], "draw, discard G5", lambda data: {key: data[key] for key in keys.split()}
    )
    assert "You drew super joker and discarded green 5." in sent.body
