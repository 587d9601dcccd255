import imaplib

import pytest
from django.core.management import call_command
from django.db import OperationalError

from games.mail.inbound import imap
from games.mail.inbound.process import handle_due_replies
from games.mail.outbound.smtp import Connection
from games.mail.parsing import mime
from games.models import Heartbeat, InboundMail, MailboxFolder
from games.services.notifying.addresses import is_unreachable
from tests.journeys.processes import free_port
from tests.mail.inbound import dovecot
from tests.mail.inbound.mailer import bounce_of, logged, reply_to
from tests.mail.sent import token_of

pytestmark = pytest.mark.skipif(not dovecot.is_available(), reason="needs Dovecot 2.3")

PRIVATE = b"From: aunt@example.org\nSubject: Cake\n\nplay R1"


@pytest.fixture(scope="module")
def server():
    with dovecot.running() as server:
        yield server


@pytest.fixture
def mailbox(server, settings, db):
    mailbox = dovecot.Mailbox(server.port)
    settings.MADN_IMAP_URL = mailbox.url
    yield mailbox
    mailbox.empty()


def test_only_our_mail_is_fetched_and_nothing_is_changed(mailbox, game, turn_mail, monkeypatch):
    fetched, receive = [], imap.receive
    monkeypatch.setattr(
        imap, "receive", lambda raw, **how: fetched.append(raw) or receive(raw, **how)
    )
    mailbox.put(PRIVATE)
    mailbox.put(reply_to(turn_mail, "play R1"), flags="(\\Seen)")  # the owner was quicker
    mailbox.put(reply_to(turn_mail, "discard G5"))
    before = mailbox.flags()
    assert imap.poll_mailbox() == handle_due_replies() == 2
    assert logged(game) == ["play R1", "draw", "draw", "discard G5"]
    assert mailbox.flags() == before
    assert imap.poll_mailbox() == 0
    assert len(fetched) == InboundMail.objects.count() == 2


@pytest.mark.parametrize(("whose", "stored"), [("shared", 0), ("own", 1)])
def test_mail_without_a_token_is_read_only_in_the_games_own_mailbox(
    mailbox, ada, settings, whose, stored
):
    settings.MADN_IMAP_MAILBOX = whose
    for sender in (b"ada", b"stranger"):
        mailbox.put(b"From: %s@example.org\nSubject: Hello\n\nmy games" % sender)
    assert imap.poll_mailbox() == InboundMail.objects.count() == stored


def test_the_spam_folder_and_bounces(mailbox, turn_mail, ada):
    assert imap.poll_mailbox() == 0
    mailbox.put(b"From: mailer-daemon@example.org\n\nThe owner's own mail: 550 5.1.1")
    mailbox.put(bounce_of(turn_mail, "550 5.1.1 user unknown"), "Unerwuenscht")
    assert imap.poll_mailbox() == InboundMail.objects.count() == 1
    assert is_unreachable(ada)


def test_a_crash_between_fetching_and_storing_loses_nothing(mailbox, turn_mail, monkeypatch):
    def crash(raw, **how):
        raise OperationalError

    mailbox.put(reply_to(turn_mail, "draw"))
    with monkeypatch.context() as patch:
        patch.setattr(imap, "receive", crash)
        with pytest.raises(OperationalError):
            imap.poll_mailbox()
    assert imap.poll_mailbox() == 1


def test_a_folder_that_is_numbered_anew_is_read_again_and_acts_once(mailbox, turn_mail):
    mailbox.put(reply_to(turn_mail, "draw"))
    imap.poll_mailbox()
    MailboxFolder.objects.update(uid_validity=1, last_uid=10**6)
    mailbox.put(reply_to(turn_mail, "status"))
    assert imap.poll_mailbox() == 1


def test_an_oversized_mail_holds_up_no_other(mailbox, turn_mail, monkeypatch):
    for module in (imap, mime):
        monkeypatch.setattr(module, "MAX_BYTES", 20_000)
    mailbox.put(reply_to(turn_mail, "draw") + b"x\n" * 20_000)
    mailbox.put(reply_to(turn_mail, "status"))
    assert imap.poll_mailbox() == 1


def test_only_a_good_poll_counts_as_one(mailbox, settings, caplog):
    imap.poll_mailbox()
    good = Heartbeat.objects.get(part="mailbox").at
    for url in (
        f"imap://play:secret@127.0.0.1:{free_port()}",
        mailbox.url.replace("imap:", "imap+tls:"),
        f"{mailbox.url}/Missing",
    ):
        settings.MADN_IMAP_URL = url
        assert imap.poll_mailbox() == 0
    assert Heartbeat.objects.get(part="mailbox").at == good
    assert caplog.text.count("could not be read") == 3
    assert "secret" not in caplog.text


@pytest.mark.parametrize("scheme", ["imaps", "imap+tls"])
def test_tls_needs_a_trusted_certificate(mailbox, server, settings, turn_mail, monkeypatch, scheme):
    port = server.tls_port if scheme == "imaps" else server.port
    settings.MADN_IMAP_URL = f"{scheme}{mailbox.url.removeprefix('imap').rpartition(':')[0]}:{port}"
    mailbox.put(reply_to(turn_mail, "draw"))
    assert imap.poll_mailbox() == 0
    monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
    assert imap.poll_mailbox() == 1


def test_mailtest_finds_its_mail_in_the_mailbox(mailbox, monkeypatch, capsys):
    monkeypatch.setattr(Connection, "send", lambda _, mail: mailbox.put(mail.message().as_bytes()))
    call_command("mailtest", "ada@example.org")
    assert "Receiving works" in capsys.readouterr().out


@pytest.mark.parametrize("error", [imaplib.IMAP4.error, imaplib.IMAP4.abort, TimeoutError])
def test_a_mail_that_cannot_be_fetched_holds_up_no_other(mailbox, turn_mail, monkeypatch, error):
    fetch = imap._fetch

    def choke(*args):
        if b"Subject: Broken" in (raw := fetch(*args)):
            raise error
        return raw

    mailbox.put(reply_to(turn_mail, "status", Subject="Broken"))
    mailbox.put(reply_to(turn_mail, "draw"))
    with monkeypatch.context() as patch:
        patch.setattr(imap, "_fetch", choke)
        imap.poll_mailbox()
        first = Heartbeat.objects.get()
        assert first.error
        assert sum(imap.poll_mailbox() for _ in range(3)) <= InboundMail.objects.count() == 1
    assert Heartbeat.objects.get(error="").at > first.at
    assert imap.poll_mailbox() == 1, "it is not lost"


def test_a_mailbox_that_hands_out_no_mail_is_not_read(mailbox, monkeypatch):
    def refuse(*args):
        raise imaplib.IMAP4.error

    monkeypatch.setattr(imap, "_fetch", refuse)
    for _ in range(4):
        mailbox.put(PRIVATE)
    for _ in range(5):
        imap.poll_mailbox()
    assert Heartbeat.objects.get().error


def test_no_search_names_a_charset(mailbox, turn_mail, monkeypatch):
    sent, uid = [], imaplib.IMAP4.uid
    monkeypatch.setattr(imaplib.IMAP4, "uid", lambda *args: sent.extend(args) or uid(*args))
    for typed in ("status", "draw"):
        mailbox.put(reply_to(turn_mail, typed))
        assert imap.poll_mailbox() == 1
    assert (sent.count("SEARCH") >= 2, "CHARSET" in sent) == (True, False)


@pytest.mark.parametrize("parent", ["", "INBOX."])
def test_a_folder_for_the_plus_tag_is_read(mailbox, turn_mail, parent):
    for folder in (parent + token_of(turn_mail), f"{parent}Private"):
        mailbox.client.create(folder)
        mailbox.put(reply_to(turn_mail, "draw"), folder)
    assert imap.poll_mailbox() == 1
