"""The SMTP connection of one run of the mail job, and what the server's errors mean."""

import re
from contextlib import suppress
from smtplib import SMTPRecipientsRefused, SMTPResponseException, SMTPSenderRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

# One mail that makes the server hang must not hold up the rest; a second one is the server's fault.
TIMEOUTS_PER_RUN = 2

# Servers also refuse at RCPT what is no fault of the address: a full mailbox, or us.
_NOT_THE_ADDRESS = re.compile(
    r"\b5\.(7\.\d+|2\.[23]|1\.[078]|[345]\.\d+)\b"
    r"|quota|full|sender|relay|auth|spam|block|blacklist|policy|helo",
    re.IGNORECASE,
)
_NO_SUCH_ADDRESS = re.compile(r"\b5\.1\.(1|2|3|6|10)\b")


class TemporaryFailure(Exception):
    """The mail was not taken, but may be later."""


class NoSuchRecipient(Exception):
    pass


class Connection:
    """Connects when first needed, and gives up for the run once the server is found to be down."""

    def __init__(self) -> None:
        self._backend = get_connection()
        self._outage = ""
        self._timeouts = 0

    def connect(self) -> None:
        if not self._outage:
            try:
                self._backend.open()
            except OSError as error:
                self.close()
                self._outage = _describe(error)
        if self._outage:
            raise TemporaryFailure(self._outage)

    def send(self, mail: EmailMessage) -> None:
        try:
            self._send(mail)
        except OSError as error:
            self.close()
            if isinstance(error, SMTPRecipientsRefused) and _is_permanent(error):
                raise NoSuchRecipient(_describe(error)) from error
            # smtplib reports a timeout as a lost connection.
            self._timeouts += isinstance(error.__context__ or error, TimeoutError)
            if self._timeouts >= TIMEOUTS_PER_RUN:
                self._outage = _describe(error)
            raise TemporaryFailure(_describe(error)) from error

    def close(self) -> None:
        with suppress(OSError):
            self._backend.close()

    def _send(self, mail: EmailMessage) -> None:
        try:
            self._backend.send_messages([mail])
        except SMTPSenderRefused as refusal:
            if refusal.smtp_code < 500:
                raise
            # Many providers let an account send only under its exact address.
            mail.from_email = settings.MADN_FROM_ADDRESS
            self._backend.send_messages([mail])


def _is_permanent(refusal: SMTPRecipientsRefused) -> bool:
    [(address, (code, reply))] = refusal.recipients.items()
    words = reply.decode(errors="replace").replace(address, "")
    if code not in (501, 550, 551, 553, 554, 556):
        return False
    return bool(_NO_SUCH_ADDRESS.search(words) or not _NOT_THE_ADDRESS.search(words))


def _describe(error: OSError) -> str:
    if isinstance(error, SMTPRecipientsRefused):
        error = SMTPResponseException(*next(iter(error.recipients.values())))
    if isinstance(error, SMTPResponseException):
        reply = error.smtp_error
        words = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
        return f"{error.smtp_code} {words}"
    return str(error) or type(error).__name__
