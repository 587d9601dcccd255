from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from accounts.addresses import validate_address
from games.mail.inbound.probe import ProbeFailed, try_receiving, try_sending


class Command(BaseCommand):
    help = "Send a mail to ADDRESS and one to the reply address, and say which leg fails."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address")
        parser.add_argument(
            "--wait", type=float, default=30, metavar="SECONDS", help="for the second to come in"
        )

    def handle(self, *args: Any, address: str, wait: float, **options: Any) -> None:
        try:
            validate_address(address)
            try_sending(address)
        except ValidationError:
            raise CommandError(f"{address!r} is no mail address.") from None
        except ProbeFailed as failure:
            raise CommandError(f"Sending fails. {failure}") from None
        self.stdout.write(f"Sending works: the mail server took a mail for {address}.")
        self.stdout.write(f"Waiting up to {wait:g} seconds for a mail to the reply address.")
        self.stdout.flush()
        try:
            try_receiving(wait)
        except ProbeFailed as failure:
            raise CommandError(f"Receiving fails. {failure}") from None
        self.stdout.write("Receiving works: replies reach this server.")
