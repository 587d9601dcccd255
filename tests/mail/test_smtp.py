"""Sending through a real SMTP server that works, refuses, hangs or is gone."""

import socket
from datetime import timedelta

import pytest

from accounts.models import User
from games.mail.outbound.send import send_due_mail
from games.models import Bounce, Delivery, ReplyToken
from tests.journeys.smtp import Smtp, text_of
from tests.mail.sent import fates
from tests.tables import fresh, move, pass_turn, start_game, wait


class ChoosyServer(Smtp):
    def __init__(self):
        super().__init__()
        self.refused = {}  # the reply by address, of a sender or a recipient
        self.only_sender = None
        self.senders = []
        self.connections = 0

    async def handle_EHLO(self, server, session, envelope, hostname, responses):  # noqa: N802
        session.host_name = hostname
        self.connections += 1
        return responses

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if self.only_sender not in (None, address):
            return "553 5.7.1 Sender address rejected: not owned by user"
        envelope.mail_from = address
        self.senders.append(address)
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address not in self.refused:
            envelope.rcpt_tos.append(address)
        return self.refused.get(address, "250 OK")


@pytest.fixture
def smtp(settings, clock):
    server = ChoosyServer().start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    yield server
    server.hangs = False
    server.stop()


def test_a_run_sends_each_mail_once_over_one_connection(smtp, ada, ben):
    for _ in range(3):
        start_game(ada, ben)
    assert (send_due_mail(), send_due_mail()) == (3, 0)
    assert (len(smtp.to("ada@example.org")), smtp.connections) == (3, 1)
    assert fates(ada, "turn") == ["sent"] * 3


def test_headers_as_they_arrive(smtp, lena, ben):
    game = start_game(lena, ben)
    send_due_mail()
    [mail], token = smtp.mails, ReplyToken.objects.get().token
    assert mail["From"] == "Mensch ärgere Dich nicht <cards@example.org>"
    assert mail["Subject"] == f"Du bist dran – Spiel mit Ben ({game.pk[:4]})"
    assert mail["Message-ID"] == f"<{token}@example.org>"
    assert [mail["Reply-To"]] == smtp.senders == [f"play+{token}@example.org"]
    assert token in mail["References"]
    assert mail["Auto-Submitted"] == "auto-generated"
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    raw = dict(mail.raw_items())["List-Unsubscribe"]
    assert raw == f"<{text_of(mail).split()[-1]}>", "neither encoded nor broken up"
    assert max(map(len, mail.as_bytes().splitlines())) <= 998


def test_a_long_subject_arrives_whole(smtp, lena):
    names = [f"{letter}ürgen " + "Ä" * 23 for letter in "JKL"]
    game = start_game(lena, *(User.objects.create_user(name) for name in names))
    send_due_mail()
    others = "{}, {} und {}".format(*names)
    assert smtp.mails[0]["Subject"] == f"Du bist dran – Spiel mit {others} ({game.pk[:4]})"


def test_after_an_outage_only_what_still_holds_goes_out_once(smtp, clock, ada, ben):
    smtp.stop()
    game = start_game(ada, ben)
    for player in (ada, ben, ada, ben):
        send_due_mail()
        pass_turn(game, player)
    send_due_mail()
    assert fates(ada, "turn") == ["queued"] * 3

    smtp.start()
    for _ in range(2):
        wait(clock, timedelta(minutes=10))
        send_due_mail()
    assert [mail.recipients for mail in smtp.mails] == [["ada@example.org"]]
    assert fates(ada, "turn") == ["superseded", "superseded", "sent"]


def test_the_clock_gets_the_time_of_an_outage_back(smtp, clock, ada, ben):
    smtp.refusal = "451 4.3.0 try later"
    game = start_game(ada, ben)
    send_due_mail()
    assert Delivery.objects.get().detail == "451 4.3.0 try later"
    clock.shift(timedelta(hours=5))
    smtp.refusal = None
    send_due_mail()
    wait(clock, timedelta())
    assert fresh(game).deadline == game.deadline + timedelta(hours=5)


def test_a_late_mail_names_the_later_deadline(smtp, clock, ada, ben):
    smtp.refusal = "451 try later"
    start_game(ada, ben)
    send_due_mail()
    clock.shift(timedelta(hours=5))
    smtp.refusal = None
    send_due_mail()
    assert "Please move by Thursday 7 January, 17:00 UTC.\r\n" in text_of(smtp.mails[0])


def test_a_retry_keeps_its_message_id(smtp, clock, ada, ben):
    smtp.refusal = "451 try later"
    start_game(ada, ben)
    key = Delivery.objects.get().key
    send_due_mail()
    smtp.refusal = None
    clock.shift(timedelta(minutes=1))
    send_due_mail()
    assert [mail["Message-ID"] for mail in smtp.mails] == [f"<{key}@example.org>"]


def test_a_token_never_changes_its_meaning(smtp, clock, ada, ben):
    smtp.refusal = "451 try later"
    game = start_game(ada, ben)
    send_due_mail()
    first = ReplyToken.objects.values().get()
    move(game, ada, "draw")
    smtp.refusal = None
    clock.shift(timedelta(minutes=1))
    send_due_mail()
    assert ReplyToken.objects.values().get(token=first["token"]) == first
    second = ReplyToken.objects.get(version=1)
    assert [mail["Message-ID"] for mail in smtp.mails] == [f"<{second.token}@example.org>"]


@pytest.mark.parametrize(
    ("reply", "fate"),
    [
        ("550 5.1.1 <ada@example.org>: Recipient address rejected: User unknown", "bounced"),
        ("550 5.1.1 User unknown in relay recipient table", "bounced"),
        ("550 Requested action not taken: mailbox unavailable", "bounced"),
        ("450 4.2.0 Greylisted", "queued"),
        ("552 5.2.2 Mailbox full", "queued"),
        ("550 Quota exceeded", "queued"),
        ("554 5.7.1 <ada@example.org>: Relay access denied", "queued"),
        ("550 relay not permitted", "queued"),
        ("550 5.1.0 Sender address rejected", "queued"),
        ("530 5.7.0 Authentication required", "queued"),
    ],
)
def test_only_a_dead_address_is_a_bounce(smtp, ada, ben, reply, fate):
    smtp.refused["ada@example.org"] = reply
    start_game(ada, ben)
    start_game(ben, ada)
    send_due_mail()
    assert (fates(ada, "turn"), fates(ben, "turn")) == ([fate], ["sent"])
    assert Bounce.objects.exists() == (fate == "bounced")


def test_a_refused_login_is_our_fault(smtp, settings, ada, ben):
    settings.EMAIL_HOST_USER = settings.EMAIL_HOST_PASSWORD = "cards"
    start_game(ada, ben)
    start_game(ada, ben)
    send_due_mail()
    assert (fates(ada, "turn"), smtp.connections) == (["queued"] * 2, 1)


@pytest.mark.parametrize(("allowed", "fate"), [("cards@example.org", "sent"), ("x@y.z", "queued")])
def test_a_refused_sender_falls_back_on_the_from_address(smtp, ada, ben, allowed, fate):
    smtp.only_sender = allowed
    start_game(ada, ben)
    send_due_mail()
    assert fates(ada, "turn") == [fate]


def test_a_server_that_hangs_midway_costs_two_timeouts(smtp, settings, ada, ben):
    settings.EMAIL_TIMEOUT, smtp.hangs = 0.5, True
    for _ in range(5):
        start_game(ada, ben)
    send_due_mail()
    assert smtp.connections <= 2
    assert list(Delivery.objects.values_list("fate", "failures")) == [("queued", 1)] * 5


def test_a_server_that_never_greets_costs_one_timeout(smtp, settings, ada, ben):
    for _ in range(3):
        start_game(ada, ben)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 0.1
        send_due_mail()
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()
    assert fates(ada, "turn") == ["queued"] * 3
