from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress

from games.mail.inbound.receive import Receipt, receive
from games.mail.outbound.smtp import Connection
from games.models import Delivery, EventKind
from games.services.notifying.addresses import is_unreachable, retry_dead_addresses
from games.services.seating.new_games import create_game
from tests.mail.inbound.mailer import answer, bounce_of, last_outcome, logged, post, reply_to
from tests.mail.sent import deliver, fates, token_of
from tests.tables import events, fresh, start_game

HOUR = timedelta(hours=1)


def test_a_permanent_bounce_stops_mail_until_a_valid_reply(game, turn_mail, ada, ben):
    sent = post(bounce_of(turn_mail, "550 5.1.1 user unknown"))
    assert receive(bounce_of(turn_mail, "550 5.1.1 user unknown")) is Receipt.DUPLICATE
    assert is_unreachable(ada)
    assert Delivery.objects.get(key=token_of(turn_mail)).fate == "bounced"
    assert len(events(ben, EventKind.UNREACHABLE)) == 1
    assert all(mail.to != turn_mail.to for mail in sent)

    post(reply_to(turn_mail, "draw", From="stranger@example.org"))
    assert is_unreachable(ada)
    answer(turn_mail, "status")
    assert not is_unreachable(ada)


@pytest.mark.parametrize(
    ("status", "reason"),
    [
        ("452 4.4.1 try later", "temporary_bounce"),
        ("552 5.2.2 over quota", "mailbox_full"),
        ("554 5.7.1 Your host is on a block list", "our_fault"),
    ],
)
def test_after_other_bounces_the_clock_stands_until_the_mail_gets_through(
    clock, game, turn_mail, ada, ben, status, reason
):
    for _ in range(2):
        clock.shift(HOUR)
        assert post(bounce_of(turn_mail, status)) == []
        assert post(bounce_of(turn_mail, status)) == []
        assert last_outcome() == ("bounce", reason)
        assert fates(ada, "turn") == ["queued"]
        clock.shift(HOUR)
        [turn_mail] = deliver(ada)

    assert fresh(game).deadline == game.deadline + 4 * HOUR
    assert not is_unreachable(ada)
    assert events(ben, EventKind.UNREACHABLE) == []


def test_a_bounce_that_is_quicker_than_the_sender_counts(game, ada, monkeypatch):
    def bounce(connection, mail, *_):
        receive(bounce_of(mail, "554 5.7.1 Your host is on a block list"))

    monkeypatch.setattr(Connection, "send", bounce)
    deliver()
    assert fates(ada, "turn") == ["queued"]


def test_the_heading_of_the_returned_mail_is_no_part_of_the_answer(turn_mail, ada):
    receive(
        f"From: MAILER-DAEMON@example.org\nTo: {turn_mail.from_email}\n\nThis address failed:\n"
        "reason: 550 Requested action not taken: mailbox unavailable\n\n"
        "--- The header of the original message is following. ---\n\nReceived: x\n".encode()
    )
    assert is_unreachable(ada)


def test_a_warning_of_a_delay_is_only_noted(turn_mail, ada):
    assert post(bounce_of(turn_mail, "451 busy. This is a warning message only.")) == []
    assert Delivery.objects.get(key=token_of(turn_mail), fate="sent").detail
    assert not is_unreachable(ada)


def test_an_answer_that_comes_back_stops_the_clock_too(clock, game, turn_mail):
    asks_for_discard = answer(turn_mail, "draw")
    clock.shift(HOUR)
    post(bounce_of(asks_for_discard, "550 5.7.26 DMARC failed"))
    assert fresh(game).deadline > game.deadline + HOUR


def test_a_servers_words_are_kept_without_the_token(turn_mail):
    post(bounce_of(turn_mail, f"550 SPF fails for {turn_mail.from_email}"))
    assert Delivery.objects.get().detail == "550 SPF fails for play+…@example.org"


@pytest.mark.parametrize("sender", ["<>", "", "MAILER-DAEMON <>", "Mail Delivery System <>"])
def test_a_bounce_from_nobody_is_not_answered(turn_mail, ada, sender):
    raw = bounce_of(turn_mail, "550 5.1.1 user unknown").decode()
    raw = raw.replace("MAILER-DAEMON@example.org", sender).replace("Undelivered Mail", "Hello")
    sent = post(raw.replace("cards@example.org", turn_mail.from_email).encode())
    assert [mail.to for mail in sent] == [["ben@example.org"]]
    assert is_unreachable(ada)


def test_a_dead_address_is_tried_again_ever_more_rarely_and_the_table_is_told_once(clock, ada, ben):
    start_game(ada, ben, turn_seconds=30 * 86400)
    days = []
    for day in range(9):
        retry_dead_addresses()
        for mail in deliver(ada):
            days.append(day)
            receive(bounce_of(mail, "550 5.1.1 user unknown"))
        assert is_unreachable(ada)
        clock.shift(24 * HOUR)
    assert days == [0, 1, 3, 7]
    assert len(events(ben, EventKind.UNREACHABLE)) == 1


def test_any_mail_that_bounces_goes_to_the_next_address(ada, ben):
    EmailAddress.objects.create(user=ben, email="ben@example.net", verified=True)
    create_game(ada, [ben])
    [invitation] = deliver()
    [again] = post(bounce_of(invitation, "550 5.1.1 user unknown"))
    assert (again.to, again.subject) == (["ben@example.net"], invitation.subject)


def test_an_auto_reply_causes_no_move_and_no_answer(game, turn_mail):
    assert post(reply_to(turn_mail, "draw", Subject="Out of office")) == []
    assert logged(game) == []


def test_our_own_mail_fed_back_does_nothing(game, turn_mail):
    assert post(turn_mail.message().as_bytes()) == []
    assert logged(game) == []
