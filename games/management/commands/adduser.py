from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from accounts.models import ApiToken, User
from games.services.moderation import rights


class Command(BaseCommand):
    help = "Make an account with a confirmed address. The last line printed is its API token."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("email")
        parser.add_argument(
            "--language", choices=dict(settings.LANGUAGES), default=settings.MADN_LANGUAGE
        )
        parser.add_argument(
            "--time-zone", default=settings.MADN_TIME_ZONE, help="such as Europe/Berlin"
        )
        parser.add_argument("--moderator", action="store_true", help="let it work at the desk")
        parser.add_argument("--admin", action="store_true", help="also let it appoint moderators")

    @transaction.atomic
    def handle(self, *args: Any, name: str, email: str, admin: bool, **options: Any) -> None:
        try:
            user = User.objects.create_user(
                name,
                email,
                language=options["language"],
                time_zone=options["time_zone"],
                is_staff=admin,
                is_superuser=admin,
            )
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        if options["moderator"]:
            rights.grant(user)
        self.stdout.write(f"Made the account {user}. Its API token is shown this once:")
        self.stdout.write(ApiToken.objects.issue(user, "adduser")[1])
