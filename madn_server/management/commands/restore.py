from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand

from madn_server.backups import restore


class Command(BaseCommand):
    help = "Fill an empty database, SQLite or Postgres, from a file that `madn backup` wrote."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restore(file)
        self.stdout.write(f"Restored {file}.")
        call_command("audit", stdout=self.stdout)
