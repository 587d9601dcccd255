from typing import Any

from django.core.management.base import BaseCommand

from games.jobs import tick


class Command(BaseCommand):
    help = "Run every background job that is due, once."

    def handle(self, *args: Any, **options: Any) -> None:
        for job, count in tick().items():
            if count and options["verbosity"]:
                self.stdout.write(f"{job}: {count}")
