"""A player's mail program."""

import re
from email.message import EmailMessage
from email.utils import make_msgid

from games.mail.inbound.process import handle_due_replies
from games.mail.inbound.receive import receive
from games.models import InboundMail
from tests.mail.sent import deliver


def reply_to(sent, typed, **headers):
    """Return the raw reply to a mail of ours. A header given as None is left out."""
    ours, reply = sent.extra_headers, EmailMessage()
    usual = {
        "From": sent.to[0],
        "To": ours["Reply-To"],
        "Subject": f"Re: {sent.subject}",
        "Message-ID": make_msgid(domain="example.org"),
        "In-Reply-To": ours["Message-ID"],
        "References": f"{ours['References']} {ours['Message-ID']}",
    }
    for name, value in (usual | {key.replace("_", "-"): headers[key] for key in headers}).items():
        if value:
            reply[name] = value
    quote = re.sub("(?m)^", "> ", sent.body)
    reply.set_content(f"{typed}\n\nOn 4 Jan 2027, at 12:00, {ours['From']} wrote:\n\n{quote}")
    return reply.as_bytes()


def post(raw):
    """Hand a mail in, and return all that the server sends then."""
    receive(raw)
    handle_due_replies()
    return deliver()


def answer(sent, typed, **headers):
    """Reply, and return the one mail that its writer gets for it."""
    [mail] = [mail for mail in post(reply_to(sent, typed, **headers)) if mail.to == sent.to]
    return mail


def bounce_of(sent, status):
    return (
        "From: MAILER-DAEMON@example.org\nTo: cards@example.org\nSubject: Undelivered Mail\n\n"
        f"<{sent.to[0]}>: host said: {status}\n\nMessage-ID: {sent.extra_headers['Message-ID']}\n"
    ).encode()


def logged(game):
    return list(game.log.values_list("action", flat=True))


def last_outcome():
    return InboundMail.objects.values_list("outcome", "reason").latest("pk")
