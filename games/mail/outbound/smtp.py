"""The SMTP connection of one run of the mail job, and how long it waits for the server."""

import select
import smtplib
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.smtp import EmailBackend

from games.mail.parsing.failures import Verdict, refuses_sender, verdict_on

# What RFC 5321 (4.5.3.2) advises. Giving up after the final dot makes a mail arrive twice, so that
# wait is always the whole. The wait for a command grows to its length with each failed attempt.
RECEIPT_SECONDS = 600
COMMAND_SECONDS = 300
# One mail may choke the server's filter. A second one is the server's fault.
UNCONFIRMED_PER_RUN = 2


class NotSent(Exception):
    """The mail server has not taken the mail. The message says why, in its words if it had any."""


class Refused(NotSent):
    def __init__(self, answer: str, verdict: Verdict, *, of_sender: bool = False) -> None:
        super().__init__(answer)
        self.verdict, self.of_sender = verdict, of_sender


class NoServer(NotSent):
    pass


class NoAnswer(NotSent):
    """The server hung, or hung up, before it had the mail's text."""


class Unconfirmed(NotSent):
    """The server got the whole mail and then fell silent, so the mail may have arrived."""


class _Client(smtplib.SMTP):
    """Waits longer than its socket would, and calls `while_waiting` now and then."""

    patience = 0.0
    has_sent_text = False
    while_waiting: Callable[[], object] = staticmethod(lambda: None)

    def getreply(self) -> tuple[int, bytes]:
        give_up = time.monotonic() + (RECEIPT_SECONDS if self.has_sent_text else self.patience)
        while self.patience and not self._has_answer():
            if time.monotonic() >= give_up:
                self.close()
                raise smtplib.SMTPServerDisconnected("The mail server did not answer in time.")
            self.while_waiting()
        code, words = super().getreply()
        self.has_sent_text = code == 354
        return code, words

    def _has_answer(self) -> bool:
        return self.sock is None or bool(select.select([self.sock], [], [], self.timeout)[0])

    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        if (user + password).isascii():
            return super().login(user, password, **options)
        # smtplib encodes them as ASCII, where RFC 4616 has UTF-8.
        self.ehlo_or_helo_if_needed()
        secret = b64encode(f"\0{user}\0{password}".encode()).decode()
        code, words = self.docmd("AUTH", f"PLAIN {secret}")
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, words)
        return code, words


class _SslClient(_Client, smtplib.SMTP_SSL):
    pass


class _Backend(EmailBackend):
    @property
    def connection_class(self) -> type[_Client]:
        return _SslClient if self.use_ssl else _Client


class Connection:
    """Connects when first needed, and gives up for the run once the server is found to be down."""

    def __init__(self) -> None:
        backend = get_connection()
        self._backend = _Backend() if type(backend) is EmailBackend else backend
        self._outage: NotSent | None = None
        self._unconfirmed = 0
        self.takes_reply_address = True  # as the envelope's sender

    def connect(self) -> None:
        if not self._outage:
            try:
                self._backend.open()
            except OSError as error:
                self.close()
                answer = _answer_in(error)
                is_refused = answer.startswith("5") or verdict_on(answer) is Verdict.OURS
                self._outage = (
                    Refused(answer, Verdict.OURS)
                    if is_refused
                    else NoServer(answer or _describe(error))
                )
                raise self._outage from error
        if self._outage:
            raise self._outage.with_traceback(None)

    def send(
        self,
        mail: EmailMessage,
        failures: int = 0,
        while_waiting: Callable[[], object] = lambda: None,
    ) -> None:
        """Hand the mail over, or raise `NotSent`. `failures` are those of its earlier attempts."""
        if self.takes_reply_address:
            try:
                return self._send(mail, failures, while_waiting)
            except Refused as refusal:
                if not refusal.of_sender:
                    raise
        # Many providers let an account send only under its exact address.
        mail.from_email = settings.MADN_FROM_ADDRESS
        self._send(mail, failures, while_waiting)
        self.takes_reply_address = False
        return None

    def close(self) -> None:
        if client := self._client:
            client.patience = 0
        with suppress(OSError):
            self._backend.close()

    @property
    def _client(self) -> _Client | None:
        client = getattr(self._backend, "connection", None)
        return client if isinstance(client, _Client) else None

    def _send(self, mail: EmailMessage, failures: int, while_waiting: Callable[[], object]) -> None:
        self.connect()
        if client := self._client:
            client.patience = min(client.timeout * 2 ** min(failures, 10), COMMAND_SECONDS)
            client.while_waiting = while_waiting
        try:
            self._backend.send_messages([mail])
        except OSError as error:
            may_have_arrived = client and client.has_sent_text
            self.close()
            if answer := _answer_in(error):
                raise _refusal(error, answer) from error
            if not may_have_arrived:
                raise NoAnswer(_describe(error)) from error
            self._unconfirmed += 1
            if self._unconfirmed >= UNCONFIRMED_PER_RUN:
                self._outage = NoServer(_describe(error))
            raise Unconfirmed(_describe(error)) from error


def _refusal(error: OSError, answer: str) -> Refused:
    """Postfix refuses a sender only at RCPT, and Exchange only after the text."""
    is_final = answer.startswith("5")
    if is_final and (isinstance(error, smtplib.SMTPSenderRefused) or refuses_sender(answer)):
        return Refused(answer, Verdict.OURS, of_sender=True)
    return Refused(answer, verdict_on(answer))


def _answer_in(error: OSError) -> str:
    """Return what the server said, or "" if it said nothing."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
    if not isinstance(error, smtplib.SMTPResponseException):
        return ""
    reply = error.smtp_error
    words = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return " ".join(f"{error.smtp_code} {words}".split())


def _describe(error: OSError) -> str:
    return str(error) or type(error).__name__
