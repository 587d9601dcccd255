"""How far one has to scroll in a mail on a small phone."""

import pytest

from games.bots.roster import Bot
from games.services.identity.preferences import change_preferences
from games.services.social import talk
from tests.mail.inbound.mailer import answer
from tests.mail.sent import deliver, html_of
from tests.positions import position
from tests.tables import move, start_game

SCREEN = {"width": 375, "height": 667}
MID_GAME = position(
    "R4 Y2 G2 G3 B4 B6 | R1 RJ R3 | Y1 | G1",
    "Y4 B3 B5 G6 R6 YJ | Y1 Y2 Y3 | B1 B2 | G1 G2 /R3",
    discard="G5",
    stock="SJ SJ R2 Y5 R5 G4",
)
FULL_TABLE = position(
    "R4 R5 G6 B3 B5 SJ | R1 R2 R3 /B4 | Y1 /G2 | G1 /R2 | B1 /Y2",
    "Y4 Y5 G5 R6 YJ GJ | R1 /B2 | Y1 Y2 /G3 | G1 G2 /Y3 | B1 B2 /R3",
)


@pytest.fixture(scope="module")
def phone(chromium):
    page = chromium.new_page(viewport=SCREEN)
    yield page
    page.close()


def screens(phone, sent, part):
    """Return how many screens down the first such part of the mail ends."""
    phone.set_content(html_of(sent))
    assert phone.evaluate("document.documentElement.scrollWidth") == SCREEN["width"]
    box = phone.locator(part).first.bounding_box()
    return (box["y"] + box["height"]) / SCREEN["height"]


def assert_at_a_glance(phone, sent):
    assert screens(phone, sent, ".hand") < screens(phone, sent, ".choices tr") <= 1.25


@pytest.mark.parametrize("whole_turns", [False, True])
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_turn_is_seen_at_a_glance(phone, clock, lena, ben, language, whole_turns):
    change_preferences(lena, language=language, whole_turns=whole_turns)
    start_game(lena, Bot.STEADY)
    [first] = deliver(lena)
    assert_at_a_glance(phone, first)
    assert_at_a_glance(phone, answer(first, "auto"))

    game = start_game(lena, ben, position=MID_GAME)
    move(game, lena, "play G2", "play G3", "draw", "draw", "draw", "discard B6")
    move(game, ben, "play B3", "block 1 R with Y4", "draw", "draw", "draw", "discard G6")
    talk.say(game.pk, ben, "Sorry, Lena! That had to be done.")
    [turn] = deliver(lena)
    assert_at_a_glance(phone, turn)

    talk.say(game.pk, ben, "Take your time.")
    receipt = answer(turn, "1" if whole_turns else "1, discard auto")
    assert "Take your time." in receipt.body
    assert screens(phone, receipt, ".column") <= 1


def test_a_full_table_and_much_talk_do_not_push_the_choices_down(phone, lena, ben):
    game = start_game(lena, ben, position=FULL_TABLE)
    for line in range(3):
        talk.say(game.pk, ben, f"{line} " + "and so on " * 40)
    [turn] = deliver(lena)
    assert_at_a_glance(phone, turn)
    assert phone.locator(".quote").count() == 3
