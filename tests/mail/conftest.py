"""A real SMTP server with the habits of real providers."""

import asyncio

import pytest

from tests.journeys.smtp import Smtp

NOT_OWNED = "553 5.7.1 Sender address rejected: not owned by user"


class ChoosyServer(Smtp):
    def __init__(self):
        super().__init__()
        self.refused = {}  # the reply by address, of a sender or a recipient
        self.only_sender = None
        self.refuses_sender_at = "MAIL"
        self.silent_on = set()  # recipients
        self.receipt_delay = 0
        self.senders = []
        self.connections = 0

    async def handle_EHLO(self, server, session, envelope, hostname, responses):  # noqa: N802
        session.host_name = hostname
        self.connections += 1
        return responses

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if self._refuses(address, "MAIL"):
            return NOT_OWNED
        envelope.mail_from = address
        self.senders.append(address)
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        while address in self.silent_on:
            await asyncio.sleep(0.05)
        if self._refuses(envelope.mail_from, "RCPT"):
            return NOT_OWNED
        if address not in self.refused:
            envelope.rcpt_tos.append(address)
        return self.refused.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self._refuses(envelope.mail_from, "DATA"):
            return "554 5.2.252 SendAsDenied; not allowed to send as that address"
        receipt = await super().handle_DATA(server, session, envelope)
        await asyncio.sleep(self.receipt_delay)
        return receipt

    def _refuses(self, sender, stage):
        return stage == self.refuses_sender_at and self.only_sender not in (None, sender)


@pytest.fixture
def smtp(settings, clock):
    server = ChoosyServer().start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    yield server
    server.hangs = server.withholds_receipt = False
    server.silent_on.clear()
    server.stop()
