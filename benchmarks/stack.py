"""An installation on Postgres, Redis and SMTP, filled with players and running games."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.journeys.processes import Process
from tests.journeys.site import Site
from tests.journeys.smtp import Smtp

HERE = Path(__file__).resolve().parent
# What docker-compose.yml runs.
WEB_PROCESSES = 2
WORKER_PROCESSES = 4


class Inbox(Smtp):
    """Notes only when each address last got mail, since parsing would take CPU from the sender."""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.arrivals: dict[str, float] = {}

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:  # noqa: N802
        self.arrivals[envelope.rcpt_tos[0]] = time.perf_counter()
        return "250 OK"


class Stack(Site):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)  # type: ignore[no-untyped-call]
        self.inbox = Inbox()

    def web(self) -> Process:
        server: Process = self.serve("--workers", WEB_PROCESSES)
        return server

    def celery(self, processes: int = WORKER_PROCESSES) -> Process:
        worker: Process = self.worker("--concurrency", processes)
        return worker

    def run(self, *command: object) -> str:
        """Run a command to its end, and return what it printed."""
        arguments = [*map(str, command)]
        return subprocess.check_output(arguments, env=self.env, cwd=self.folder, text=True)

    def script(self, name: str, *arguments: object) -> str:
        return self.run(sys.executable, HERE / name, *arguments)

    def count(self, rows: str) -> int:
        return int(self.query(f"SELECT count(*) FROM {rows}")[0][0])


@contextmanager
def bare_stack() -> Iterator[Stack]:
    """Yield an empty database of its own. Whatever is started on it ends with the block."""
    with tempfile.TemporaryDirectory(prefix="madn-bench-") as folder, Stack(Path(folder)) as stack:
        stack.use_postgres(os.environ["DATABASE_URL"])
        yield stack


@contextmanager
def filled_stack(games: int, players: int) -> Iterator[Stack]:
    with bare_stack() as stack:
        stack.inbox.start()
        stack.callback(stack.inbox.stop)
        stack.env |= {"EMAIL_URL": stack.inbox.url, "MADN_FROM_ADDRESS": "cards@example.org"}
        stack.madn("migrate")
        stack.script("population.py", games, players)
        stack.use_redis()
        yield stack
