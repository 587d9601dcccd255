"""Replies that are no move."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from accounts.models import User
from games.bots.roster import Bot
from games.mail.reading.occasions import Occasion
from games.models import Game, Seat
from games.services import inbox
from games.services.identity.preferences import change_preferences
from games.services.playing import stand_ins
from games.services.seating import lobby, new_games
from games.services.seating.invitees import Invitee
from games.services.timekeeping import vacations
from tests.mail.inbound.mailer import answer, last_outcome, logged, post, reply_to
from tests.mail.reading.test_moves import read
from tests.mail.sent import deliver
from tests.tables import fresh, move, pass_turn, start_game


@pytest.mark.parametrize("confirmation", ["yes", "Ja!", "resign"])
def test_resigning_takes_a_second_reply(game, turn_mail, confirmation):
    question = answer(turn_mail, "aufgeben")
    assert "Do you really want to resign?" in question.body
    assert logged(game) == []
    assert "You have resigned." in answer(question, confirmation).body
    assert logged(game) == ["resign"]


@pytest.mark.parametrize("between", ["no", "ok, play R1", "Ich spiele weiter"])
def test_the_question_lapses(game, turn_mail, between):
    question = answer(turn_mail, "resign")
    answer(question, between)
    answer(question, "yes")
    assert "resign" not in logged(game)


@pytest.mark.parametrize(
    "typed",
    ["Ok, ich spiele weiter", "Ja, ich bin dabei", "OK", "yes, play on", "Das freut Ben, ja"],
)
def test_only_a_plain_yes_resigns(game, turn_mail, typed):
    answer(answer(turn_mail, "resign"), typed)
    assert logged(game) == []


def test_answers_to_requests_are_capped_but_moves_go_on(game, turn_mail, monkeypatch):
    monkeypatch.setattr(inbox, "REQUESTS_ANSWERED_PER_DAY", 2)
    requests = ("status", "help", "status", "draw")
    assert [len(post(reply_to(turn_mail, typed))) for typed in requests] == [1, 1, 0, 1]


def test_a_message_id_from_the_mail_server_hides_no_second_delivery(game, turn_mail):
    for queue_id in ("4F2A1C0012", "9B77DC0013"):
        added = {"Received": f"by mx (Postfix) id {queue_id}", "Message_ID": f"<1.{queue_id}@mx>"}
        post(reply_to(turn_mail, "say: Hi", Date="Mon, 4 Jan 2027 12:00:00 +0000", **added))
    assert game.messages.count() == 1


def test_the_same_words_to_another_mail_are_another_reply(game, turn_mail):
    answer(answer(turn_mail, "1", Message_ID=None), "1", Message_ID=None)
    assert logged(game)[-1].startswith("discard")


def test_a_yes_to_no_question_does_nothing(game, turn_mail):
    answer(turn_mail, "resign")
    assert "It is still your turn." in answer(turn_mail, "yes").body
    assert logged(game) == []


def test_what_is_no_move_works_with_an_old_token(clock, game, turn_mail, ada):
    pass_turn(game, ada)
    assert "It is Ben’s turn" in answer(turn_mail, "status").body
    assert "What you can write" in answer(turn_mail, "Hilfe").body
    answer(turn_mail, "say: <b>Grüße</b>\nname Ada L.\nvacation until 10 January")
    ada.refresh_from_db()
    assert (game.messages.get().text, ada.name) == ("<b>Grüße</b>", "Ada L")
    assert vacations.current_vacation(ada).ends_at == datetime(2027, 1, 11, tzinfo=UTC)
    answer(turn_mail, "back")
    assert vacations.current_vacation(ada) is None


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("name ben", "This name is taken."),
        ("vacation until Easter", "could not tell the date"),
        ("vacation until 31.12.2099", "days of vacation a year"),
        ("rematch", "A rematch follows"),
        ("resign, play R1", "do not go together"),
        ("", "It is still your turn."),
    ],
)
def test_refusals_give_their_reason(turn_mail, typed, why):
    assert why in answer(turn_mail, typed).body
    assert last_outcome()[0] == "refused"


@pytest.mark.parametrize(
    ("why", "typed", "returns"),
    [
        (Seat.StandIn.TIMEOUTS, "Sorry, I was ill", True),
        (Seat.StandIn.CHOSEN, "status", False),
        (Seat.StandIn.CHOSEN, "back", True),
        (Seat.StandIn.MODERATOR, "back", False),
    ],
)
def test_taking_a_seat_back(game, turn_mail, ada, why, typed, returns):
    pass_turn(game, ada)
    stand_ins.seat_bot(fresh(game).seat(1), why)
    assert ("You have your seat back." in answer(turn_mail, typed).body) == returns
    assert (fresh(game).seat(1).bot == "") == returns


def test_a_rematch_against_a_bot_is_answered_with_its_first_turn(ada):
    game = start_game(ada, Bot.STEADY)
    [turn_mail] = deliver(ada)
    move(game, ada, "resign")
    deliver()
    answer(answer(turn_mail, "Revanche"), "draw")
    assert logged(Game.objects.exclude(pk=game.pk).get())[-1] == "draw"


def test_a_suspended_player_can_do_nothing(game, turn_mail, ada):
    User.objects.filter(pk=ada.pk).update(suspended_for_good=True)
    assert "red 1" not in answer(turn_mail, "draw").body
    assert (logged(game), last_outcome()) == ([], ("refused", "may_not_play"))


def test_a_guardian_replies_for_a_ward(ada, ben):
    game = start_game(User.objects.create_user("Mia", guardian=ada), ben)
    answer(deliver(ada)[0], "draw")
    assert logged(game) == ["draw"]


def test_a_digest_is_played_by_its_links_and_never_by_guessing(clock, ada, ben, lena):
    change_preferences(ada, mail_mode="digest")
    games = [start_game(ada, other) for other in (ben, lena)]
    clock.shift(timedelta(days=1))
    [digest] = deliver(ada)
    assert "It is still your turn." in answer(digest, "Hello?").body
    most_urgent = answer(digest, "draw\nname Adele")
    assert "Your name is now Adele." in most_urgent.body
    assert [logged(game) for game in games] == [[], []]
    answer(most_urgent, "take")
    answer(digest, "draw", Subject=re.findall(r"\[m\w{25}]", digest.body)[1])
    assert sorted(logged(game) for game in games) == [["draw"], ["take"]]


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_example_in_the_help_is_a_command(ada, turn_mail, language):
    change_preferences(ada, language=language)
    items = "\n".join(re.findall(r"(?m)^\* .*", answer(turn_mail, "help").body))
    examples = re.findall(r"[“„]([^“”]+)[”“]", items)
    assert len(examples) == 35
    replies = {example: read(example, occasions=list(Occasion)) for example in examples}
    assert [example for example, reply in replies.items() if not reply.is_sure_of_something] == []


@pytest.mark.parametrize(("typed", "status"), [("Ja gerne!", "taken"), ("nein", "declined")])
def test_a_player_answers_an_invitation(ada, lena, typed, status):
    game = new_games.create_game(ada, [lena])
    answer(deliver(lena)[0], typed)
    assert fresh(game).seat(2).status == status


def test_a_seat_that_went_to_somebody_else_is_not_shown(ada, ben, lena):
    game = new_games.create_game(ada, [ben])
    [invitation] = deliver(ben)
    lobby.reassign(game.pk, ada, 2, lena)
    lobby.join(game.pk, lena)
    sent = post(reply_to(invitation, "status"))
    assert not any("Lena" in mail.body + mail.subject for mail in sent if mail.to == invitation.to)


@pytest.fixture
def invitation(ada):
    new_games.create_game(ada, [Invitee("erna@example.org", language="de")])
    [mail] = deliver("erna@example.org")
    return mail


def test_yes_makes_an_invitees_account(invitation):
    welcome = answer(invitation, "Ja gerne, ich heiße Oma Erna")
    erna = Game.objects.get(status="active").seat(2).owner
    assert (erna.name, erna.language, erna.addresses()) == ("Oma Erna", "de", ["erna@example.org"])
    assert "Oma Erna" in welcome.body
    answer(invitation, "ja")
    assert User.objects.count() == 2


def test_a_name_that_is_taken_does_not_undo_the_yes(invitation):
    assert "schon vergeben" in answer(invitation, "ja, Name Ada").body
    assert Game.objects.get().status == "active"


@pytest.mark.parametrize(
    ("typed", "headers", "status"),
    [
        ("nein danke", {}, "declined"),
        ("Was ist das?", {}, "invited"),
        ("ja", {"From": "other@example.org"}, "invited"),
    ],
)
def test_anything_else_makes_no_account(invitation, typed, headers, status):
    assert answer(invitation, typed, **headers).extra_headers["Content-Language"] == "de"
    assert (Game.objects.get().seat(2).status, User.objects.count()) == (status, 1)


def test_a_yes_that_comes_too_late_is_told_so(invitation, ada):
    lobby.cancel(Game.objects.get().pk, ada)
    deliver()
    assert "nichts" in answer(invitation, "ja").body.lower()
    assert User.objects.count() == 1
