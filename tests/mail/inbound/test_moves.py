import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.core import mail

from accounts.models import User
from games.bots.roster import Bot
from games.jobs import tick
from games.mail.inbound import process
from games.mail.inbound.receive import Receipt, receive
from games.models import InboundMail, ReplyToken
from games.services import inbox
from tests.mail.inbound.mailer import answer, last_outcome, logged, post, reply_to
from tests.mail.sent import deliver, token_of
from tests.positions import position
from tests.tables import at_once, fresh, move, pass_turn, start_game

WHOLE_TURN = ["play R1", "draw", "draw", "discard G5"]


def test_one_reply_is_a_whole_turn(game, turn_mail):
    sent = post(reply_to(turn_mail, "play R1, discard G5", Message_ID="<mine@example.org>"))
    assert logged(game) == WHOLE_TURN
    assert set(game.log.values_list("via", flat=True)) == {"email"}
    [to_ada] = [mail for mail in sent if mail.to == ["ada@example.org"]]
    assert "You laid red 1, drew yellow 4 and red 5 and discarded green 5." in to_ada.body
    assert to_ada.extra_headers["In-Reply-To"] == "<mine@example.org>"
    assert len(sent) == 2
    assert InboundMail.objects.get().passages == []


def test_a_lay_alone_is_answered_with_the_new_hand_and_the_discards(game, turn_mail):
    asking = answer(turn_mail, "play R1")
    assert "Now discard a card" in asking.body
    assert "yellow 4" in asking.body
    answer(asking, "the yellow 4")
    assert logged(game) == ["play R1", "draw", "draw", "discard Y4"]


def test_a_number_is_that_choice_of_the_mail(game, turn_mail):
    chosen = ReplyToken.objects.get(pk=token_of(turn_mail)).choices[1]
    answer(turn_mail, "2, discard G5")
    assert logged(game)[: len(chosen)] == chosen
    assert logged(game)[-1] == "discard G5"


def test_auto_plays_the_rest_of_the_turn(game, turn_mail):
    answer(turn_mail, "play G1, auto")
    assert logged(game)[0] == "play G1"
    assert fresh(game).turn_seat == 2


def test_auto_may_discard_the_card_it_has_just_drawn(ada, ben):
    game = start_game(ada, ben, position=position("R5 R6 | R1 R2 R3", "B1", stock="R1"))
    answer(deliver(ada)[0], "draw, auto")
    assert logged(game) == ["draw", "discard R1"]


def test_a_refusal_changes_nothing_and_keeps_the_token(game, turn_mail, ada):
    refusal = answer(turn_mail, "name Adele\nsay: watch this\nplay R1, play B3")
    assert "Blue 3 does not fit: your blue row needs a 1." in refusal.body
    assert "(1) " in refusal.body
    assert "Your name is now" not in refusal.body
    assert (logged(game), game.messages.count(), User.objects.get(pk=ada.pk).name) == ([], 0, "Ada")
    assert last_outcome() == ("refused", "illegal")
    answer(turn_mail, "play R1, discard G5")
    assert logged(game) == WHOLE_TURN


def test_a_german_is_asked_what_g_means(lena, ben):
    game = start_game(lena, ben, position=position("G1 Y1 R5", "B1"))
    asking = answer(deliver(lena)[0], "lege G1")
    assert "Meintest du: Grün 1 legen – 2 Karten ziehen?" in asking.body
    answer(asking, re.search(r"(?m)^    (\d) +Gelb 1 legen", asking.body)[1])
    assert logged(game) == ["play Y1", "draw", "draw"]


def test_a_reply_to_an_earlier_turn_is_refused_though_it_would_be_legal(game, turn_mail, ada, ben):
    move(game, ada, "draw", "discard G5")
    assert "a turn that is over" in answer(turn_mail, "play R1").body
    pass_turn(game, ben)
    current = answer(turn_mail, "play R1")
    assert (len(logged(game)), last_outcome()) == (4, ("refused", "stale"))
    answer(current, "play R1")
    assert logged(game)[4] == "play R1"


@pytest.mark.parametrize("typed", ["play R2", "1", "take", "auto"])
def test_after_acting_elsewhere_only_a_discard_is_accepted(game, turn_mail, ada, typed):
    move(game, ada, "play R1")
    answer(turn_mail, typed)
    assert (logged(game), last_outcome()) == (["play R1"], ("refused", "stale"))
    answer(turn_mail, "discard G5")
    assert logged(game) == WHOLE_TURN


def test_somebody_elses_resignation_does_not_outdate_a_mail(ada, ben, lena):
    game = start_game(ada, ben, lena)
    [turn_mail] = deliver(ada)
    move(game, lena, "resign")
    answer(turn_mail, "draw")
    assert logged(game) == ["resign", "draw"]


def test_where_only_bots_follow_the_answer_is_the_next_turn_mail(ada):
    game = start_game(ada, Bot.STEADY, Bot.EASY)
    both = answer(deliver(ada)[0], "pass, discard auto")
    tick()
    assert mail.outbox[1:] == [both]
    assert re.search(r"\* You drew [\w ]+ and discarded ", both.body)
    assert both.subject.startswith("Your turn – ")
    assert "Your turn, Ada!" in both.body
    answer(both, "auto")
    assert fresh(game).turn_number == 7


def test_the_winning_reply_gets_one_mail(ada, ben):
    start_game(ada, ben, position=position("R6 G5 | R1 R2 R3 R4 R5", "B1"))
    result = answer(deliver(ada)[0], "play R6")
    assert "You were first" in result.body
    assert result.subject.startswith("You have won – ")


@pytest.mark.parametrize("message_id", ["<once@example.org>", None])
def test_a_mail_delivered_twice_acts_once(game, turn_mail, message_id):
    raw = reply_to(turn_mail, "say: hello\ndraw", Message_ID=message_id)
    assert len(post(raw)) == 1
    assert post(b"Received: by another.example.org\n" + raw) == []
    assert (logged(game), game.messages.count()) == (["draw"], 1)


def test_deliveries_at_the_same_moment_act_once(committing_db, game, turn_mail):
    twice, other = reply_to(turn_mail, "play R1"), reply_to(turn_mail, "play G1")

    def hand_in(raw):
        return lambda: (receive(raw), process.handle_due_replies())

    at_once(hand_in(twice), hand_in(twice), hand_in(other))
    assert len(logged(game)) == 3
    assert sorted(InboundMail.objects.values_list("outcome", flat=True)) == ["done", "refused"]


@pytest.mark.parametrize("carrier", ["To", "Subject", "In_Reply_To", "References"])
def test_any_one_place_may_carry_the_token(game, turn_mail, carrier):
    headers = {"To": "play@example.org", "In_Reply_To": None, "References": None}
    headers.pop(carrier, None)
    if carrier == "Subject":
        headers["Subject"] = f"[{token_of(turn_mail).upper()}]"
    answer(turn_mail, "draw", **headers)
    assert logged(game) == ["draw"]


def test_of_several_tokens_the_newest_counts(game, turn_mail):
    asking = answer(turn_mail, "draw")
    answer(asking, "1", To=turn_mail.extra_headers["Reply-To"])
    assert fresh(game).turn_seat == 2


def test_an_unknown_token_is_neither_stored_nor_answered(game, turn_mail):
    raw = reply_to(turn_mail, "draw")
    ReplyToken.objects.all().delete()
    assert receive(raw) is Receipt.NOT_OURS
    assert not InboundMail.objects.exists()


def test_each_confirmed_address_may_reply_and_gets_the_answer(game, turn_mail, ada):
    EmailAddress.objects.create(user=ada, email="ada@gmail.com", verified=True)
    [sent] = post(reply_to(turn_mail, "draw", From="Ada <ADA@googlemail.com>"))
    assert (logged(game), sent.to) == (["draw"], ["ada@gmail.com"])


@pytest.mark.parametrize("sender", ["ben@example.org", "unconfirmed@example.org", None])
def test_from_another_address_the_player_alone_is_told(game, turn_mail, ada, sender):
    EmailAddress.objects.create(user=ada, email="unconfirmed@example.org")
    [sent] = post(reply_to(turn_mail, "draw", From=sender))
    assert (logged(game), sent.to) == ([], ["ada@example.org"])
    assert "an address that we do not know" in sent.body
    answer(sent, "draw")
    assert logged(game) == ["draw"]


def test_answers_to_refusals_are_capped_but_moves_go_on(clock, game, turn_mail, monkeypatch):
    monkeypatch.setattr(inbox, "REFUSALS_ANSWERED_PER_DAY", 2)
    strangers = [len(post(reply_to(turn_mail, "draw", From="x@example.org"))) for _ in range(4)]
    own = [len(post(reply_to(turn_mail, "hm"))) for _ in range(3)]
    assert (strangers, own) == ([1, 1, 1, 0], [1, 1, 0])
    assert "Now discard" in answer(turn_mail, "draw").body
    clock.shift(timedelta(days=1))
    assert "It is still your turn." in answer(turn_mail, "hm").body


@pytest.mark.parametrize("typed", ["discard Y4", "play R1, wirf G4 ab", "draw, Y4", "help"])
def test_answers_do_not_depend_on_hidden_cards(clock, lena, ben, typed):
    bodies = set()
    for stock, other in (("Y4 G4", "B1 B2"), ("B1 B2", "Y4 G4")):
        game = start_game(lena, ben, position=position("R1 G5", other, stock=stock))
        body = answer(deliver(lena)[0], typed).body
        bodies.add(re.sub(r"http\S+", "", body).replace(game.pk[:4], ""))
    assert len(bodies) == 1


def test_a_reply_that_keeps_failing_is_given_up(clock, game, turn_mail, monkeypatch):
    monkeypatch.setattr("games.services.playing.play.submit", lambda *arguments: 1 / 0)
    receive(reply_to(turn_mail, "draw"))
    for _ in range(process.MAX_ATTEMPTS + 1):
        assert last_outcome() == ("waiting", "")
        process.handle_due_replies()
        clock.shift(timedelta(minutes=10))
    assert last_outcome() == ("failed", "")
    assert "on our side" in deliver()[0].body
