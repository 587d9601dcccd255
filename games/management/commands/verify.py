import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from games.engine.record import FaultyRecord, read_record


class Command(BaseCommand):
    help = "Replay game records and say for each whether it is sound. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a record, or - for stdin")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        faults = [_first_fault(name) for name in files]
        for name, fault in zip(files, faults, strict=True):
            self.stdout.write(f"{name}: {fault or 'ok'}")
        if any(faults):
            raise SystemExit(1)


def _first_fault(name: str) -> str | None:
    try:
        raw = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        if not raw.strip():
            return "not a record: it is empty"
        # Given bytes, `json` reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark.
        read_record(json.loads(raw)).verify()
    except OSError as error:
        return f"cannot be read: {error.strerror}"
    except FaultyRecord as error:
        return str(error)
    except UnicodeDecodeError:
        return "not JSON: the text is not in UTF-8"
    except RecursionError:
        return "not a record: the JSON is nested too deeply"
    except ValueError as error:
        return f"not JSON: {error}"
    return None
