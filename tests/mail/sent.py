"""The mail that the server sends, for tests."""

from django.core import mail

from games.mail.send import send_due_mail


def deliver(to=None):
    """Send what is due. Return what went out, or of that what went to the player or address."""
    before = len(mail.outbox)
    send_due_mail()
    address = to if to is None or isinstance(to, str) else to.addresses()[0]
    return [sent for sent in mail.outbox[before:] if address in (None, *sent.to)]


def html_of(sent):
    return sent.alternatives[0].content


def token_of(sent):
    return sent.extra_headers["Message-ID"].strip("<").partition("@")[0]
