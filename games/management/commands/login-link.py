from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.codes import login_link
from accounts.models import User


class Command(BaseCommand):
    help = "Print a link that signs a player in once. It needs no mail and lasts half an hour."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        player = User.objects.named(name).first()
        if player is None:
            raise CommandError(f"There is no player named {name!r}. `madn adduser` makes one.")
        if not player.may_play:
            raise CommandError(f"{player} is suspended and cannot sign in.")
        self.stdout.write(login_link(player))
