"""Table talk that reaches a player by a mail of its own."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.mail.inbound.process import handle_due_replies
from games.mail.inbound.receive import receive
from games.models import Delivery, Message, Via
from games.services.identity.preferences import change_preferences
from games.services.notifying import feed
from games.services.notifying.talk_mail import DELAY, MAILS_PER_DAY
from games.services.seating import new_games
from games.services.seating.invitees import Invitee
from games.services.social import blocks, talk
from tests.mail.inbound.mailer import answer, bounce_of, post, reply_to
from tests.mail.sent import deliver, fates, html_of
from tests.tables import fresh, move, pass_turn, start_game


@pytest.fixture
def game(clock, ada, ben):
    """Ada has moved by mail, and Ben is on turn."""
    game = start_game(ada, ben)
    move(game, ada, "draw", "discard auto", via=Via.EMAIL)
    Delivery.objects.all().delete()
    return game


@pytest.fixture
def later(clock, ada):
    def mail_after(wait=DELAY, to=ada):
        clock.shift(wait)
        return deliver(to)

    return mail_after


def test_one_mail_carries_the_lines_and_can_be_answered(game, ada, ben, later):
    talk.say(game.pk, ben, "<b>Hello</b>")
    assert later(DELAY / 2) == []
    talk.say(game.pk, ben, "How are you?")
    [sent] = later(DELAY / 2)

    assert sent.subject.startswith("Ben has written")
    assert "Ben: <b>Hello</b>\n  | Ben: How are you?" in sent.body
    assert "&lt;b&gt;Hello" in html_of(sent)
    assert fates(ada, "chat") == ["sent"]
    assert [event.kind for event in feed.events_after(ada, 0, 10)][-3:] == ["turn", "chat", "chat"]
    assert "How are you?" not in answer(sent, "say: Fine").body
    assert Message.objects.latest("pk").text == "Fine"


def test_on_turn_it_takes_a_move(game, ada, ben, later):
    pass_turn(game, ben)
    deliver()
    talk.say(game.pk, ben, "Take your time")
    [sent] = later()
    assert sent.subject.startswith("Ben has written")
    assert sent.body.count("Take your time") == 1
    post(reply_to(sent, "draw, discard auto"))
    assert fresh(game).turn_seat == 2


@pytest.mark.parametrize("is_sent_first", [True, False])
@pytest.mark.parametrize("actions", [("draw", "discard auto"), ("resign",)])
def test_a_turn_mail_or_result_carries_them_instead(game, ada, ben, later, actions, is_sent_first):
    talk.say(game.pk, ben, "Watch this")
    mails = [] if is_sent_first else later(DELAY - timedelta(seconds=1))
    if not is_sent_first:  # so that the mail of the talk is looked at first
        Delivery.objects.update(due_at=timezone.now() - DELAY)
    move(game, ben, *actions)
    [sent] = mails + later(timedelta(seconds=1)) + later()
    assert "Watch this" in sent.body
    assert fates(ada, "chat") == ["superseded"]


def test_an_answer_carries_them_instead(game, ada, ben, later):
    talk.say(game.pk, ben, "One")
    [sent] = later()
    talk.say(game.pk, ben, "Two")
    assert "Ben: Two" in answer(sent, "say: Go on").body
    assert later() == []


def test_lines_beyond_the_cap_come_later(game, ben, later):
    for number in range(MAILS_PER_DAY):
        talk.say(game.pk, ben, f"line {number}")
        assert len(later()) == 1
    for text in ("over", "and over"):
        talk.say(game.pk, ben, text)
        assert later() == []
    [sent] = later(timedelta(days=1) - MAILS_PER_DAY * DELAY)
    assert "Ben: over\n  | Ben: and over" in sent.body
    assert "line 0" not in sent.body


def test_it_waits_for_the_end_of_quiet_hours(game, ada, ben, later):
    talk.say(game.pk, ben, "Asleep?")
    change_preferences(ada, quiet_from=time(12, 2), quiet_until=time(14))
    assert later() == []
    assert len(later(timedelta(hours=2))) == 1


def test_a_line_said_while_the_mail_is_on_its_way_gets_the_next(game, ben, later, monkeypatch):
    talk.say(game.pk, ben, "One")
    with monkeypatch.context() as patch:
        connect = "games.mail.outbound.smtp.Connection.connect"
        patch.setattr(connect, lambda _: talk.say(game.pk, ben, "Two"))
        patch.setattr("games.mail.outbound.smtp.Connection.send", lambda *_: None)
        later()
    [sent] = later()
    assert "Ben: Two" in sent.body
    assert "Ben: One" not in sent.body


def test_a_mail_that_comes_back_has_shown_nothing(game, ada, ben, later):
    talk.say(game.pk, ben, "Hello")
    post(bounce_of(later()[0], "552 5.2.2 Mailbox full"))
    assert "Ben: Hello" in later(timedelta(hours=1))[0].body


@pytest.mark.parametrize(
    "change",
    [
        lambda ada, ben: change_preferences(ada, mail_mode="digest"),
        lambda ada, ben: change_preferences(ada, mail_mode="reminders"),
        lambda ada, ben: change_preferences(ada, mail_mode="none"),
        blocks.block,
        lambda ada, ben: Message.objects.update(hidden_at=timezone.now()),
        lambda ada, ben: User.objects.filter(pk=ada.pk).update(suspended_for_good=True),
        lambda ada, ben: User.objects.filter(pk=ben.pk).update(suspended_for_good=True),
    ],
    ids=["digest", "reminders", "none", "block", "hidden", "reader out", "writer out"],
)
def test_what_stops_it(game, ada, ben, later, change):
    talk.say(game.pk, ben, "Hello")
    change(ada, ben)
    assert later() == []
    assert fates(ada, "chat") == ["superseded"]


def test_it_follows_how_the_player_last_played(game, ada, ben, clock):
    talk.say(game.pk, ada, "Ben has never used mail")
    pass_turn(game, ben)
    [turn_mail] = deliver(ada)
    pass_turn(game, ada)
    talk.say(game.pk, ben, "Ada is at the table now")
    assert fates(ada, "chat") == fates(ben, "chat") == []

    clock.shift(1)
    receive(reply_to(turn_mail, "say: Back at my mailbox"))
    handle_due_replies()
    talk.say(game.pk, ben, "Good")
    assert fates(ada, "chat") == ["queued"]


def test_before_the_deal_for_one_who_joined_by_mail(ada, ben, later):
    game = new_games.create_game(ada, [Invitee("oma@example.net", "Oma", "de"), ben])
    answer(deliver("oma@example.net")[0], "ja")
    talk.say(game.pk, ada, "Ben kommt gleich")
    [sent] = later(to="oma@example.net")
    assert "Ada: Ben kommt gleich" in sent.body
    answer(sent, "sag: Ich warte")
    assert Message.objects.latest("pk").text == "Ich warte"


def test_after_the_end_and_to_a_wards_guardian(ada, ben, later):
    mia = User.objects.create_user("Mia", guardian=ada)
    game = start_game(mia, ben)
    move(game, mia, "resign", via=Via.EMAIL)
    Delivery.objects.all().delete()
    talk.say(game.pk, ben, "Good game")
    [sent] = later()
    assert sent.subject.startswith("Mia: Ben has written")
