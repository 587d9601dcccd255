from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.models import Game
from games.services.playing.records import find_difference


class Command(BaseCommand):
    help = "Replay every stored log and compare it with the stored state."

    def handle(self, *args: Any, **options: Any) -> None:
        total = differing = 0
        for game_id in Game.objects.order_by("created_at").values_list("pk", flat=True):
            total += 1
            # A game and its seats are read apart, so a move in between can look like a fault.
            if _difference(game_id) and (difference := _difference(game_id)):
                differing += 1
                self.stdout.write(f"{game_id}: {difference}")
        if differing:
            raise CommandError(f"{differing} of {total} games differ from their logs.")
        self.stdout.write(f"All {total} games agree with their logs.")


def _difference(game_id: str) -> str | None:
    return find_difference(Game.objects.get(pk=game_id))
