"""The mail that the server sends, for tests."""

import re

from django.core import mail

from games.mail.outbound.send import send_due_mail
from games.mail.parsing.quoting import typed_passages
from games.models import Delivery


def deliver(to=None):
    """Send what is due. Return what went out, or of that what went to the player or address."""
    before = len(mail.outbox)
    send_due_mail()
    for sent in mail.outbox[before:]:  # Whichever letter a test sends, fed back it says nothing.
        assert typed_passages(sent.body) == ((),), sent.subject
    address = to if to is None or isinstance(to, str) else to.addresses()[0]
    return [sent for sent in mail.outbox[before:] if address in (None, *sent.to)]


def html_of(sent):
    return sent.alternatives[0].content


def token_of(sent):
    return sent.extra_headers["Message-ID"].strip("<").partition("@")[0]


def link_in(sent, page):
    """Return the path and query of the mail's link to a page, such as "unsubscribe"."""
    return re.search(rf"http://[^/]+(/\S*{page}/\S*)", sent.body)[1]


def fates(player, kind):
    mails = Delivery.objects.filter(channel="mail", event__recipient=player, event__kind=kind)
    return list(mails.order_by("pk").values_list("fate", flat=True))
