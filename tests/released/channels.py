"""The ways in which a player reaches the server: the API, a browser, mail and commands."""

import io
import re
from unittest import mock

from django.core import mail
from django.core.management import call_command
from django.test import Client

CODE = re.compile(r"\b[A-Z]{4}-[A-Z]{4}\b")
REPLY_TOKEN = re.compile(r"\bm[a-z2-7]{25}\b")
KEYED_LINK = re.compile(r"http://cards\.example\.org(/\S*\?key=[\w.-]*[\w-])")


def api(token, method, path, body=None, **headers):
    if token:
        headers["Authorization"] = f"Bearer {token}"
    send = getattr(Client(headers=headers), method.lower())
    return send(f"/api/v1/{path}", body, content_type="application/json")


def browser(cookies=None):
    client = Client()
    client.cookies.load(cookies or {})
    return client


def madn(*arguments, stdin=""):
    """Run a command, and return what it printed."""
    printed = io.StringIO()
    with mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()))):
        call_command(*arguments, stdout=printed)
    return printed.getvalue().strip()


def tick():
    """Run the background jobs, and return the mail that they sent."""
    before = len(mail.outbox)
    madn("tick")
    return mail.outbox[before:]


def reply(sender, token, text):
    raw = f"From: {sender}\nTo: play+{token}@example.org\nMessage-ID: <re-{token}@example.net>\n"
    return madn("receive", stdin=f"{raw}\n{text}\n")


def whole_text(sent):
    return f"{sent.body}\n{sent.alternatives[0].content}"
