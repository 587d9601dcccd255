import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.core.serializers.json import DjangoJSONEncoder

from accounts.models import User
from games.services.identity.privacy import erase, export


class Command(BaseCommand):
    help = "Export or erase the account of somebody who cannot sign in, along with their wards."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("wish", choices=["export", "erase"])
        parser.add_argument("name")
        parser.add_argument("--yes", action="store_true", help="really erase; there is no way back")

    def handle(self, *args: Any, wish: str, name: str, yes: bool, **options: Any) -> None:
        player = User.objects.named(name).first()
        if player is None:
            raise CommandError(f"There is no player named {name!r}.")
        if wish == "export":
            self.stdout.write(json.dumps(export(player), cls=DjangoJSONEncoder, indent=2))
            return
        names = ", ".join(each.name for each in (player, *player.wards.all()))
        if not yes:
            raise CommandError(f"This would erase {names} for good. Add --yes to do it.")
        erase(player)
        self.stdout.write(f"Erased {names}.")
