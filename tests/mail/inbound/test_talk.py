"""Words around a move are never dropped in silence, and never passed on unasked."""

import pytest

from games.bots.roster import Bot
from games.services.seating import new_games
from games.services.seating.invitees import Invitee
from tests.mail.inbound.mailer import answer, logged
from tests.mail.sent import deliver, html_of
from tests.tables import pass_turn, start_game

QUESTION = "Wie geht es den <b>Kindern</b>?"
LETTER = f"Lieber Ben, ich ziehe und werfe Grün 5 ab. {QUESTION}\nLiebe Grüße\nAda\n-- \nAda, poet"


def said(game):
    return list(game.messages.order_by("pk").values_list("text", flat=True))


@pytest.fixture
def receipt(game, turn_mail):
    mail = answer(turn_mail, LETTER)
    assert (logged(game), said(game)) == (["draw", "discard G5"], [])
    assert (
        f"Shall we pass this on to Ben? So far nobody has seen it.\n\n  | {QUESTION}" in mail.body
    )
    assert "<b>Kindern" not in html_of(mail)
    return mail


@pytest.mark.parametrize("typed", ["send", "Ja gerne", "Bitte weitergeben"])
def test_once(game, receipt, typed):
    answer(receipt, typed)
    answer(receipt, typed)
    assert "Shall we" in answer(receipt, "And the dog is well.").body
    assert said(game) == [QUESTION]


@pytest.mark.parametrize("typed", ["no", "OK", "Thanks"])
def test_not_without_a_yes(game, receipt, typed):
    answer(receipt, typed)
    assert said(game) == []


def test_always_until_it_is_switched_off(game, receipt, ada, ben):
    answer(receipt, "always")
    pass_turn(game, ben)
    [turn_mail] = deliver(ada)
    passed = answer(turn_mail, "draw, discard auto. It is snowing here!\nRegards\nAda")
    assert "We have passed on: “It is snowing here!”" in passed.body
    for private in (
        "I have held the yellow 6 for ages",
        "Don't pass this on. Ben is slow.",
        "Head of research\nat Acme",
    ):
        assert "Shall we" in answer(passed, private).body
    answer(answer(passed, "ask first"), "Still snowing.")
    assert said(game) == [QUESTION, "It is snowing here!"]


def test_always_holds_at_this_table_only(game, receipt, ada, lena):
    answer(receipt, "always")
    other = start_game(ada, lena)
    answer(deliver(ada)[0], "draw. It is snowing here!")
    assert said(other) == []


def test_a_long_letter_is_passed_on_whole(game, turn_mail):
    letter = " ".join(f"We walked to the lake on day {day + 10}." for day in range(30))
    answer(answer(turn_mail, letter), "send")
    assert " ".join(said(game)) == letter


def test_the_words_outlast_a_question_about_the_move(game, turn_mail):
    asking = answer(turn_mail, f"plya red 1. {QUESTION}")
    discard_mail = answer(asking, "yes")
    assert (logged(game)[0], said(game)) == ("play R1", [])
    answer(discard_mail, "discard green 5, send")
    assert (logged(game)[-1], said(game)) == ("discard G5", [QUESTION])


def test_what_was_said_beside_a_refused_move_is_offered(game, turn_mail):
    answer(answer(turn_mail, "play blue 3\nsay: Watch this"), "send")
    assert said(game) == ["Watch this"]


def test_where_nobody_can_hear_the_writer_is_told(ada):
    start_game(ada, Bot.STEADY)
    assert "nobody has seen your words" in answer(deliver(ada)[0], "draw. Nice weather!").body
    new_games.create_game(ada, [Invitee("erna@example.org")])
    asking = answer(deliver("erna@example.org")[0], "Ada, is this from you?")
    assert "nobody has seen your words" in asking.body
    assert "Would you like to play?" in asking.body
