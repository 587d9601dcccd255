"""What is only likely is offered, and a yes or a number settles it."""

import re

import pytest

from accounts.models import User
from games.mail.inbound.process import handle_due_replies
from games.mail.inbound.receive import receive
from games.models import Game
from games.services.identity.preferences import change_preferences
from games.services.timekeeping import vacations
from tests.mail.inbound.mailer import answer, logged, reply_to
from tests.mail.sent import deliver
from tests.positions import position
from tests.tables import move, pass_turn, start_game

BOTH = ["play R1", "play R2", "draw", "draw", "draw"]


@pytest.fixture
def asking(game, turn_mail):
    mail = answer(turn_mail, "play red 1 and rde 2")
    assert "Did you mean: lay red 1 and red 2 – draw 3 cards?" in mail.body
    assert mail.subject.startswith("Please answer yes or no")
    assert logged(game) == []
    return mail


@pytest.mark.parametrize("typed", ["yes", "Ja, genau", "ok", "{number}"])
def test_a_yes_or_the_number_plays_it_once(game, asking, typed):
    number = re.search(r"\((\d)\) Lay red 1 and red 2", asking.body)[1]
    for _ in range(2):
        answer(asking, typed.format(number=number))
    assert logged(game) == BOTH


def test_the_yes_may_bring_the_discard(game, asking):
    answer(asking, "yes, and discard green 5")
    assert logged(game) == [*BOTH, "discard G5"]


def test_a_discard_alone_neither_takes_the_offer_nor_skips_it(game, asking):
    again = answer(asking, "discard green 5")
    assert logged(game) == []
    answer(again, "yes")
    assert logged(game) == [*BOTH, "discard G5"]


@pytest.mark.parametrize("typed", ["no", "Ja, aber nicht die 2", "yes?"])
def test_anything_less_plays_nothing(game, asking, typed):
    assert "(1) " in answer(asking, typed).body
    assert logged(game) == []


def test_after_a_no_a_yes_is_too_late(game, asking):
    answer(asking, "no")
    answer(asking, "yes")
    assert logged(game) == []


def test_an_offer_lapses_with_its_turn(game, asking, ada, ben):
    move(game, ada, "draw", "discard G5")
    pass_turn(game, ben)
    assert "You answered an older mail" in answer(asking, "yes").body
    assert len(logged(game)) == 4


def test_nothing_is_offered_once_the_position_has_changed(game, turn_mail, ada):
    receive(reply_to(turn_mail, "play red 1 and rde 2"))
    handle_due_replies()
    move(game, ada, "play G1")
    [late] = deliver(ada)
    assert "Did you mean" not in late.body
    answer(late, "yes")
    assert logged(game) == ["play G1"]


def test_requests_wait_with_the_move(game, turn_mail):
    asking = answer(turn_mail, "plya red 1\nsay: Watch this")
    assert not game.messages.exists()
    answer(asking, "yes")
    assert (logged(game)[0], game.messages.get().text) == ("play R1", "Watch this")


def test_a_likely_request_does_not_hold_up_a_sure_move(clock, game, turn_mail, ada):
    receipt = answer(turn_mail, "draw, discard green 5\nvacation until 1/12")
    assert (len(logged(game)), vacations.current_vacation(ada)) == (2, None)
    assert "Did you mean: take a vacation until Tuesday 12 January 2027?" in receipt.body
    answer(receipt, "yes")
    assert vacations.current_vacation(ada)


def test_requests_outlast_a_second_question(game, turn_mail):
    again = answer(answer(turn_mail, "plya red 1\nsay: Watch this"), "discard green 5")
    answer(again, "yes")
    assert (logged(game)[-1], game.messages.get().text) == ("discard G5", "Watch this")


def test_an_ok_before_a_move_takes_no_other_offer(game, turn_mail, ada):
    answer(answer(turn_mail, "draw\nToo many mails"), "Ok, discard green 5")
    assert (len(logged(game)), User.objects.get(pk=ada.pk).mail_mode) == (2, "every_turn")


def test_a_second_yes_passes_nothing_on(game, turn_mail):
    asking = answer(turn_mail, "plya red 1. How are you?")
    for _ in range(2):
        answer(asking, "yes")
    assert not game.messages.exists()


def test_a_typo_in_reply_to_an_old_mail_is_told_so(game, turn_mail, ada):
    pass_turn(game, ada)
    assert "a turn that is over" in answer(turn_mail, "plya red 1").body


def test_a_yes_to_the_result_is_asked_about(game, turn_mail, ben, ada):
    move(game, ben, "resign")
    asking = answer(deliver(ada)[0], "Yes please")
    assert Game.objects.count() == 1
    answer(asking, "yes")
    assert Game.objects.count() == 2


def test_talk_is_answered_with_what_can_be_done(game, turn_mail, ada):
    assert "Pick a number" in answer(turn_mail, "3. Januar passt mir.").body
    pass_turn(game, ada)
    for typed in ("👍", "What a lovely red 2!"):
        assert "nothing that you need to do" in answer(turn_mail, typed).body


def test_whole_turns_are_switched_by_mail_and_old_mail_keeps_its_meaning(game, turn_mail, ada):
    switched = answer(turn_mail, "whole turns")
    assert User.objects.get(pk=ada.pk).whole_turns
    assert "– discard" in switched.body
    assert "Now discard a card" in answer(turn_mail, "1").body


@pytest.mark.parametrize(
    ("typed", "last"),
    [("1", "discard G5"), ("1, discard blue 3", "discard B3"), ("1, show", "draw")],
)
def test_a_whole_turn_and_the_ways_to_vary_it(ada, ben, typed, last):
    change_preferences(ada, whole_turns=True)
    game = start_game(ada, ben, position=position("R1 R2 G5 B3", "B1"))
    answer(deliver(ada)[0], typed)
    assert logged(game)[:5] == BOTH
    assert logged(game)[-1] == last
