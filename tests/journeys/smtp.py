"""A real SMTP server that keeps what it is given."""

import asyncio
import email
import email.policy
import logging

from aiosmtpd.controller import Controller

from tests.journeys.processes import free_port, wait_until

logging.getLogger("mail.log").setLevel(logging.WARNING)  # aiosmtpd logs every exchange


class Smtp:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails = []  # each an `EmailMessage`, with its envelope's `recipients`
        self.refusal = None  # such as "451 try later"
        self.hangs = False
        self.withholds_receipt = False  # it keeps the mail, and then hangs
        self._controller = None

    def start(self, **options):
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=30, **options)
        self._controller.start()
        return self

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    def to(self, address):
        return [mail for mail in self.mails if address in mail.recipients]

    def wait_for(self, address, count=1):
        """Return the address's mail number `count`, once it is there."""
        wait_until(lambda: len(self.to(address)) >= count, f"mail {count} to {address}")
        return self.to(address)[count - 1]

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        while self.hangs:
            await asyncio.sleep(0.05)
        if self.refusal:
            return self.refusal
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        mail.recipients = envelope.rcpt_tos
        self.mails.append(mail)
        while self.withholds_receipt:
            await asyncio.sleep(0.05)
        return "250 OK"


def text_of(mail):
    return mail.get_body(["plain"]).get_content()


def news_in(mail):
    """Return the subject without the game's title: "Your turn"."""
    return mail["Subject"].partition(" – ")[0].strip()
