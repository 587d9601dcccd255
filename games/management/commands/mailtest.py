from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from accounts.addresses import validate_address
from games.mail.probe import ProbeFailed, probe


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
        except ValidationError:
            raise CommandError(f"{address!r} is no mail address.") from None
        try:
            for news in probe(address, wait):
                self.stdout.write(news)
                self.stdout.flush()
        except ProbeFailed as failure:
            raise CommandError(failure) from None
