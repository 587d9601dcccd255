"""The pipe, the providers' webhooks, the local mailbox, and `madn mailtest`."""

import base64
import html
import io
import json
import re
import subprocess
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.urls import include, path

from games.mail.inbound.process import handle_due_replies
from games.mail.inbound.receive import receive
from games.mail.local_mailbox import all_mail
from games.mail.outbound.send import send_due_mail
from games.mail.outbound.smtp import Connection
from games.mail.parsing.mime import MAX_BYTES
from games.models import Delivery, InboundMail, ReplyToken
from games.services.notifying.addresses import is_unreachable
from tests.journeys.processes import free_port
from tests.mail.inbound.mailer import bounce_of, logged, reply_to

SIGNED_IN = {"Authorization": f"Basic {base64.b64encode(b'name:secret').decode()}"}


@pytest.fixture
def pipe(monkeypatch, capsys):
    def run(raw, *arguments):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(raw)))
        call_command("receive", *arguments)
        return capsys.readouterr().out.strip()

    return run


def test_the_pipe_takes_the_token_from_the_envelope(pipe, game, turn_mail):
    raw = b"From: ada@example.org\n\ndraw"
    assert pipe(raw.replace(b"ada@", b"stranger@")) == "dropped: no token of ours"
    assert pipe(raw, "--recipient", turn_mail.extra_headers["Reply-To"]) == "stored"
    assert logged(game) == ["draw"]


def test_the_pipe_drops_oversized_mail(pipe, turn_mail):
    assert pipe(reply_to(turn_mail, "draw") + b"x" * MAX_BYTES).startswith("dropped: too large")


def test_the_pipe_asks_for_another_try_while_the_database_is_down(pipe, turn_mail, monkeypatch):
    def down(*args, **kwargs):
        raise OperationalError("down")

    monkeypatch.setattr(InboundMail, "save", down)
    with pytest.raises(CommandError) as failure:
        pipe(reply_to(turn_mail, "draw"))
    assert failure.value.returncode == 75


@pytest.fixture
def postmark(client, settings, turn_mail):
    pytest.importorskip("anymail")
    settings.ANYMAIL = {"WEBHOOK_SECRET": "name:secret"}
    settings.ROOT_URLCONF = (path("mail/hooks/", include("games.mail.inbound.providers")),)

    def call(hook, data):
        return client.post(
            f"/mail/hooks/postmark/{hook}/", data, "application/json", headers=SIGNED_IN
        )

    return call


@pytest.mark.parametrize("form", ["raw", "html"])
def test_a_provider_hands_in_a_reply_twice(postmark, game, turn_mail, form):
    data = {
        "FromFull": {"Email": "ada@example.org", "Name": "Ädä"},
        "OriginalRecipient": turn_mail.extra_headers["Reply-To"],
        "Subject": "Grüße",
        "HtmlBody": "<p>wirf grün 5 ab</p>",
        "Attachments": [{"Name": "a.jpg", "ContentType": "image/jpeg", "Content": "A" * 4_000_000}],
    }
    if form == "raw":
        data["RawEmail"] = reply_to(turn_mail, "wirf grün 5 ab").decode()
    assert [postmark("inbound", data).status_code for _ in range(2)] == [200, 200]
    handle_due_replies()
    assert (logged(game), InboundMail.objects.count()) == (["draw", "discard G5"], 1)


@pytest.mark.parametrize(
    ("kind", "details", "stops"),
    [
        ("HardBounce", "smtp;550 5.1.1 no such user", True),
        ("HardBounce", "", True),
        ("SoftBounce", "smtp;552 5.2.2 mailbox full", False),
        ("Transient", "", False),
        ("SoftBounce", "", False),
        ("HardBounce", "smtp;554 5.7.1 Client host blocked using zen.spamhaus.org", False),
        ("HardBounce", "smtp;550 Administrative prohibition", False),
        ("DMARCPolicy", "", False),
    ],
)
def test_a_provider_reports_a_bounce(postmark, turn_mail, ada, kind, details, stops):
    data = {"RecordType": "Bounce", "Type": kind, "Email": "Ada@example.org", "Details": details}
    assert postmark("tracking", data).status_code == 200
    assert is_unreachable(ada) == stops


def test_a_block_that_a_provider_reports_twice_queues_the_mail_once(postmark, turn_mail, ada):
    data = {"RecordType": "Bounce", "ID": 7, "Type": "Blocked", "Email": "ada@example.org"}
    assert [postmark("tracking", data).status_code for _ in range(2)] == [200, 200]
    assert list(Delivery.objects.values_list("fate", "fault", "failures")) == [
        ("queued", "refused", 1)
    ]


@pytest.mark.parametrize(
    ("said", "stops"), [("smtp; 550 5.1.1 user unknown", True), ("smtp; 550 SPF failed", False)]
)
def test_amazon_reports_a_bounce(postmark, client, ada, said, stops):
    recipient = {"emailAddress": "ada@example.org", "diagnosticCode": said}
    bounce = {
        "bounceType": "Permanent",
        "bounceSubType": "General",
        "bouncedRecipients": [recipient],
    }
    message = {"notificationType": "Bounce", "bounce": bounce, "mail": {"messageId": "theirs"}}
    data = {"Type": "Notification", "MessageId": "1", "Message": json.dumps(message)}
    headers = {"X-Amz-Sns-Message-Type": "Notification", "X-Amz-Sns-Message-Id": "1", **SIGNED_IN}
    response = client.post(
        "/mail/hooks/amazon_ses/tracking/", data, "application/json", headers=headers
    )
    assert (response.status_code, is_unreachable(ada)) == (200, stops)


def test_a_hook_names_the_package_that_it_lacks(postmark, client, settings):
    settings.ANYMAIL = {**settings.ANYMAIL, "RESEND_SIGNING_SECRET": "secret"}
    response = client.post(
        "/mail/hooks/resend/tracking/", {}, "application/json", headers=SIGNED_IN
    )
    assert (response.status_code, "svix" in response.text) == (501, True)


def test_the_wrapper_for_postfix_asks_for_another_try_during_an_upgrade(tmp_path):
    script = (Path(__file__).parents[3] / "deploy/madn-receive").read_text()
    run = [
        "sh",
        "-c",
        script.replace("/srv/madn", str(tmp_path)),
        "madn-receive",
        "play@example.org",
    ]
    assert subprocess.run(run, check=False).returncode == 75
    program = tmp_path / ".venv/bin/madn"
    program.parent.mkdir(parents=True)
    for status, expected in [(1, 75), (0, 0)]:
        program.write_text(f"#!/bin/sh\nexit {status}")
        program.chmod(0o755)
        assert subprocess.run(run, check=False).returncode == expected


def test_the_webhooks_and_the_local_mailbox_are_absent_by_default(client, db):
    assert client.post("/mail/hooks/postmark/inbound/").status_code == 404
    assert client.get("/mail/box/").status_code == 404


def test_the_local_mailbox_reads_and_answers(client, settings, tmp_path, game):
    settings.MADN_LOCAL_MAILBOX, settings.MADN_DATA_DIR = True, tmp_path
    settings.EMAIL_BACKEND = "games.mail.local_mailbox.Backend"
    assert "No mail yet" in client.get("/mail/box/").text
    send_due_mail()
    [mail] = all_mail()
    framed = client.get(f"/mail/box/{mail.number}/html/").text
    first_choice = html.unescape(re.search(r'href="(/mail/box/[^"]+)"', framed)[1])
    form = client.get(first_choice).context["form"]
    fields = {field.name: field.value() for field in form}
    page = client.post(f"/mail/box/{mail.number}/", fields, follow=True)
    assert logged(game)[0].startswith("play")
    assert "Now discard a card" in page.text


def test_mailtest_names_the_leg_that_fails(db, settings, mailoutbox):
    with pytest.raises(CommandError, match=r"Receiving fails.*madn receive"):
        call_command("mailtest", "ada@example.org", "--wait", "0")
    assert [mail.to[0][:4] for mail in mailoutbox] == ["ada@", "play"]
    assert not ReplyToken.objects.exists()

    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    with pytest.raises(CommandError, match=r"Sending fails.*EMAIL_URL"):
        call_command("mailtest", "ada@example.org")


def test_mailtest_tells_of_a_bounce(db, monkeypatch):
    monkeypatch.setattr(Connection, "send", lambda _, mail: receive(bounce_of(mail, "550 5.1.1")))
    with pytest.raises(CommandError, match=r"bounced: “550 5\.1\.1”.*MADN_REPLY_ADDRESS"):
        call_command("mailtest", "ada@example.org")
