"""Testing that mail goes out and comes in, for `madn mailtest`."""

import time
from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused, SMTPSenderRefused
from ssl import SSLError

from django.conf import settings
from django.core.mail import EmailMessage

from games.mail.inbound.imap import MAILBOX_ERRORS, read_mailbox
from games.mail.inbound.receive import PROBE
from games.mail.reply_tokens import message_id, reply_address
from games.models import InboundMail, ReplyToken, new_token

_PAUSE_SECONDS = 1


class ProbeFailed(Exception):
    """Says in plain words what is wrong, and which setting to look at."""


def try_sending(address: str) -> None:
    if not settings.MADN_SENDS_MAIL:
        raise ProbeFailed("EMAIL_URL is not set, so no mail is sent.")
    _send(address, new_token(), "This server can send mail to you. There is no need to answer.")


def try_receiving(wait_seconds: float) -> None:
    """Send a mail to the reply address, and wait until it has come in by any of the ways."""
    token = ReplyToken.objects.create(token=new_token(), question=PROBE)
    address = reply_address(token.pk)
    try:
        _send(address, token.pk, "This mail tests whether replies reach the server.")
        arrival = _await(token, wait_seconds)
    finally:
        token.delete()
    if arrival is None:
        raise ProbeFailed(
            f"A mail to {settings.MADN_REPLY_ADDRESS} was sent, but has not come in after "
            f"{wait_seconds:g} seconds. {_where_to_look()}"
        )
    if arrival.outcome == InboundMail.Outcome.BOUNCE:
        raise ProbeFailed(
            f"The mail to {settings.MADN_REPLY_ADDRESS} bounced. If your provider knows no "
            "plus addresses, leave +{token} out of MADN_REPLY_ADDRESS."
        )


def _await(token: ReplyToken, seconds: float) -> InboundMail | None:
    end = time.monotonic() + seconds
    while True:
        if settings.MADN_IMAP_URL:
            try:
                read_mailbox()
            except MAILBOX_ERRORS as error:
                raise ProbeFailed(f"The mailbox in MADN_IMAP_URL cannot be read: {error}") from None
        if (arrival := token.replies.first()) or time.monotonic() >= end:
            return arrival
        time.sleep(_PAUSE_SECONDS)


def _where_to_look() -> str:
    if settings.MADN_IMAP_URL:
        return "The mailbox in MADN_IMAP_URL can be read. Is it the one for that address?"
    if settings.ANYMAIL:
        return "Look at your provider's inbound route and at the log of its webhook."
    return "Have your mail server pipe that address to `madn receive`, or set MADN_IMAP_URL."


def _send(address: str, token: str, text: str) -> None:
    headers = {"Message-ID": message_id(token), "Auto-Submitted": "auto-generated"}
    # The token stands where replies have it, so that an address which loses it fails the test.
    in_subject = "" if token in address else f" [{token}]"
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        EmailMessage(f"Mail test{in_subject}", text, to=[address], headers=headers).send()
    except SMTPAuthenticationError as error:
        raise ProbeFailed(f"{server} refused the user or password in EMAIL_URL: {error}") from None
    except SMTPSenderRefused as error:
        raise ProbeFailed(f"{server} does not send for MADN_FROM_ADDRESS: {error}") from None
    except SMTPRecipientsRefused as error:
        raise ProbeFailed(f"{server} refused the recipient: {error}") from None
    except SSLError as error:
        raise ProbeFailed(f"TLS with {server} failed; check EMAIL_URL's scheme: {error}") from None
    except OSError as error:
        raise ProbeFailed(f"{server}, from EMAIL_URL, did not take the mail: {error}") from None
