import logging
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.mail.inbound.process import handle_due_replies
from games.mail.inbound.receive import Receipt, receive
from games.mail.parsing.mime import MAX_BYTES
from games.management.base import EX_TEMPFAIL

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Take one raw mail on stdin. Exits 0 once it is stored or dropped, 75 to be tried again."
    # A failed check would exit 1, and the mail server would bounce the reply.
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--recipient", default="", metavar="ADDRESS", help="of the envelope")

    def handle(self, *args: Any, recipient: str, **options: Any) -> None:
        raw = sys.stdin.buffer.read(MAX_BYTES + 1)
        while sys.stdin.buffer.read(MAX_BYTES):  # or the mail server would meet a broken pipe
            pass
        try:
            receipt = receive(raw, recipient)
        except Exception as error:
            raise CommandError(
                f"The mail was not stored: {error}", returncode=EX_TEMPFAIL
            ) from None
        self.stdout.write(receipt)
        if receipt is Receipt.STORED:
            try:
                handle_due_replies()
            except Exception:
                logger.exception("The mail is stored, and left to the background jobs")
