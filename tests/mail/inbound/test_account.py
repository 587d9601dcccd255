"""Settings, addresses and new games by mail, also in a mail that answers none."""

import re
from datetime import timedelta
from email.message import EmailMessage
from email.utils import make_msgid

import pytest

from accounts.models import User
from games.models import Game, InboundMail, Seat
from games.services import inbox
from games.services.identity.wards import add_ward
from games.services.playing import stand_ins
from games.services.seating import new_games
from games.services.seating.invitees import Invitee
from tests.mail.inbound.mailer import answer, logged, post, reply_to
from tests.mail.sent import deliver
from tests.tables import fresh, start_game

WORK = "ada@work.example.org"


def write(typed, subject="Hello", sender="Ada <ada@example.org>", **headers):
    """Send a mail that answers none, and return all that the server sends then."""
    mail = EmailMessage()
    for name, value in {"From": sender, "Subject": subject, **headers}.items():
        mail[name.replace("_", "-")] = value
    mail["To"], mail["Message-ID"] = "play@example.org", make_msgid(domain="example.org")
    mail.set_content(typed)
    return post(mail.as_bytes())


@pytest.mark.parametrize(
    ("typed", "field", "value", "told"),
    [
        ("Bitte auf Deutsch", "language", "de", "Ab jetzt schreiben wir dir auf Deutsch."),
        ("time zone New York", "time_zone", "America/New_York", "Monday 4 January, 07:00 EST"),
        ("Nur eine Mail am Tag", "mail_mode", "digest", "one mail a day"),
        ("unsubscribe", "mail_mode", "none", "reply “a mail for every turn”"),
    ],
)
def test_settings(clock, turn_mail, ada, typed, field, value, told):
    assert told in answer(turn_mail, typed).body
    assert getattr(User.objects.get(pk=ada.pk), field) == value


def test_rules_and_the_list_of_games(game, turn_mail, ada, lena):
    start_game(lena, ada)
    start_game(add_ward(ada, "Kim"), lena)
    deliver()
    assert "Blocking" in answer(turn_mail, "Regeln").body
    listed = re.findall(r"(?m)^\* (.*?) \(\w+\): (\w+ \w+)", answer(turn_mail, "my games").body)
    assert listed == [
        ("Game with Ben", "your turn"),
        ("Kim – Game with Lena", "your turn"),
        ("Game with Lena", "waiting for"),
    ]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("Neues Spiel mit Ben", ["ben@example.org"]),
        ("new game with Erna <erna@example.org> and the bot", ["erna@example.org"]),
        ("I'd like a new game against the computer", []),
    ],
)
def test_a_new_game_is_made_once(game, turn_mail, typed, told):
    sent = [*post(reply_to(turn_mail, typed)), *post(reply_to(turn_mail, typed))]
    new = Game.objects.exclude(pk=game.pk).get()
    assert [mail.to[0] for mail in sent if mail.to != turn_mail.to] == told
    assert all(new.pk[:4] in mail.subject for mail in sent if mail.to == turn_mail.to)


def test_a_name_reaches_only_somebody_who_was_played(turn_mail, lena):
    answers = [answer(turn_mail, f"new game with {name}").body for name in ("Lena", "Nora")]
    assert "You have not played with Lena yet." in answers[0]
    assert "You have not played with Nora yet." in answers[1]
    assert Game.objects.count() == 1


def test_an_address_is_added_by_a_code_in_reply_to_our_answer(turn_mail, ada):
    sent = {mail.to[0]: mail for mail in post(reply_to(turn_mail, f"add address {WORK}"))}
    code = re.search(r"[A-Z]{4}-[A-Z]{4}", sent[WORK].body)[0]
    asking = sent["ada@example.org"]
    answer(turn_mail, code)
    assert "wrong or too old" in answer(asking, "BBBB-BBBB").body
    assert ada.addresses() == ["ada@example.org"]
    post(reply_to(asking, f"The code is {code.lower()}"))
    assert ada.addresses() == ["ada@example.org", WORK]


def test_guessing_the_code_is_limited(turn_mail):
    asking = answer(turn_mail, f"add address {WORK}")
    bodies = [answer(asking, "BBBB-BBBB").body for _ in range(6)]
    assert ["too many tries" in body for body in bodies] == [False] * 5 + [True]


def test_an_invitee_switches_the_language_and_keeps_it(ada):
    new_games.create_game(ada, [Invitee("erna@example.org")])
    german = answer(deliver("erna@example.org")[0], "Deutsch")
    assert "lädt dich" in german.subject
    answer(german, "Natürlich spiele ich mit")
    erna = User.objects.with_address("erna@example.org").get()
    assert (erna.language, erna.whole_turns) == ("de", True)


def test_an_invitee_unsubscribes(ada):
    new_games.create_game(ada, [Invitee("erna@example.org")])
    answer(deliver("erna@example.org")[0], "unsubscribe")
    new_games.create_game(ada, [Invitee("erna@example.org")])
    assert deliver("erna@example.org") == []


def test_a_fresh_mail_is_answered_at_the_stored_address_with_the_games(game, turn_mail):
    [sent] = write("Hello?", sender="ADA+phone@example.org", Reply_To="other@example.net")
    assert sent.to == ["ada@example.org"]
    assert "* Game with Ben" in sent.body
    assert "“new game with Ben” starts a game." in sent.body
    answer(sent, "draw")
    assert logged(game) == ["draw"]


@pytest.mark.parametrize(
    ("typed", "subject", "has_happened"),
    [
        ("1", "Hello", lambda game: bool(logged(game))),
        ("", "Neues Spiel mit Ben", lambda game: Game.objects.count() == 2),
        ("unsubscribe", "Re: Hello", lambda game: fresh(game).seat(1).owner.mail_mode == "none"),
        ("say: Hi", "", lambda game: game.messages.exists()),
        ("resign", "", lambda game: fresh(game).has_ended),
    ],
)
def test_a_fresh_mail_never_acts_by_itself(game, turn_mail, typed, subject, has_happened):
    [asking] = write(typed, subject)
    write("yes")
    assert not has_happened(game)
    answer(asking, "yes")
    assert has_happened(game)


def test_a_fresh_mail_neither_talks_nor_takes_a_seat_back(game, turn_mail):
    Seat.objects.update(passes_on_talk=True)
    stand_ins.seat_bot(fresh(game).seat(1), Seat.StandIn.TIMEOUTS)
    write("back\nYou are all fools.")
    assert (game.messages.count(), fresh(game).seat(1).stand_in) == (0, "timeouts")


def test_strangers_machines_and_the_suspended_get_nothing(turn_mail, ben):
    User.objects.filter(pk=ben.pk).update(suspended_for_good=True)
    assert write("help", sender="stranger@example.org") == []
    assert write("help", Auto_Submitted="auto-replied") == []
    assert write("help", sender="ben@example.org") == []
    assert not InboundMail.objects.exists()


def test_forged_mail_is_capped_and_leaves_the_players_own_answers(clock, turn_mail, monkeypatch):
    for limit in ("FRESH_MAILS", "REQUESTS"):
        monkeypatch.setattr(inbox, f"{limit}_ANSWERED_PER_DAY", 2)
    assert [len(write("help")) for _ in range(4)] == [1, 1, 0, 0]
    assert "What you can write" in answer(turn_mail, "help").body
    clock.shift(timedelta(days=1))
    assert len(write("help")) == 1
