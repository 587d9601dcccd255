"""Durable moves a second, against boardgame.io and against the bare transaction."""

import json
import re
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from subprocess import PIPE, Popen

from report import heading, row, verdict
from stack import HERE, WEB_PROCESSES, WORKER_PROCESSES, Stack, bare_stack, filled_stack
from tests.journeys.processes import free_port, is_listening, wait_until

LANES = 16
PLAYERS = 2000
GAMES = 1000
WARM_UP_SECONDS = 4
# The contestants take turns, so that a slow spell of the machine hits them all.
ROUNDS = 5
ROUNDS_WITH_WORKER = 3
ROUND_SECONDS = 10
PGBENCH_SECONDS = 3
TARGET = 1.0


@dataclass(frozen=True)
class Load:
    moves: int
    seconds: float
    p95: float
    game_lengths: list[int]

    @property
    def rate(self) -> float:
        return self.moves / self.seconds


@cache
def _generator() -> "Popen[str]":
    """It ends when its input does, which is when this process ends."""
    return Popen(["node", HERE / "load" / "load.js"], stdin=PIPE, stdout=PIPE, text=True)  # noqa: S607


def play(stored: Callable[[], int], **options: object) -> Load:
    """Play one round, and make sure that every move that was counted is in the database."""
    before, generator = stored(), _generator()
    assert generator.stdout is not None
    print(json.dumps({"lanes": LANES, **options}), file=generator.stdin, flush=True)
    load = Load(*json.loads(generator.stdout.readline()).values())
    wait_until(lambda: stored() - before == load.moves, f"{load.moves} stored moves", seconds=5)
    return load


def play_madn(stack: Stack, seconds: int, *, finish: bool = False) -> Load:
    """With `finish`, the games that are under way when the time is up are played to their end."""

    def stored() -> int:
        return stack.count("games_logentry")

    return play(
        stored,
        server="madn",
        urls=[stack.url],
        players=PLAYERS,
        seconds=seconds,
        finish=finish,
    )


def play_rival(stack: Stack, urls: list[str], length: int, seconds: int) -> Load:
    def stored() -> int:
        [(moves,)] = stack.query("""SELECT sum((state->>'_stateID')::int) FROM "Games" """)
        return int(moves or 0)

    return play(stored, server="boardgame", urls=urls, length=length, seconds=seconds)


def start_rival(stack: Stack) -> str:
    port = free_port()
    stack.start("node", HERE / "load" / "boardgame-server.js", port, NODE_ENV="production")
    wait_until(lambda: is_listening(port), "boardgame.io to listen")
    return f"http://127.0.0.1:{port}"


def pgbench(stack: Stack) -> float:
    options = f"-n -M prepared -c {LANES} -j 2 -T {PGBENCH_SECONDS} -D games={GAMES}".split()
    printed = stack.run("pgbench", *options, "-f", HERE / "move.sql", stack.env["DATABASE_URL"])
    return float(re.findall(r"tps = ([\d.]+)", printed)[0])


def measure() -> None:
    heading(f"Durable move requests a second, {LANES} in flight")
    with filled_stack(GAMES, PLAYERS) as ours, bare_stack() as theirs:
        ours.web()
        urls = [start_rival(theirs) for _ in range(WEB_PROCESSES)]
        length = round(statistics.mean(play_madn(ours, WARM_UP_SECONDS, finish=True).game_lengths))
        play_rival(theirs, urls, length, WARM_UP_SECONDS)

        madn, alone, shared = [], [], []
        for _ in range(ROUNDS):
            madn.append(play_madn(ours, ROUND_SECONDS))
            alone.append(play_rival(theirs, urls[:1], length, ROUND_SECONDS))
            shared.append(play_rival(theirs, urls, length, ROUND_SECONDS))
        queued = ours.count("games_delivery WHERE fate = 'queued'")

        ours.query("UPDATE games_delivery SET due_at = NULL WHERE due_at IS NOT NULL RETURNING 1")
        worker_start = datetime.now(UTC)
        worker = ours.celery()
        busy = [play_madn(ours, ROUND_SECONDS) for _ in range(ROUNDS_WITH_WORKER)]
        worker.kill()
        fates = ours.query(
            """SELECT count(*), fate FROM games_delivery
               WHERE due_at IS NOT NULL OR settled_at > %s GROUP BY fate ORDER BY fate""",
            worker_start,
        )
        bare = statistics.median(pgbench(ours) for _ in range(ROUNDS))

    rate = _report(f"madn-server, {WEB_PROCESSES} web processes, worker stopped", madn)
    _report(f"madn-server, with a worker of {WORKER_PROCESSES} processes", busy)
    row("the worker's mails", "", ", ".join(f"{count} {fate}" for count, fate in fates))
    _report("boardgame.io, 1 process", alone)
    _report(f"boardgame.io, {WEB_PROCESSES} processes that share out the games", shared)
    row("pgbench, the bare transaction", f"{bare:.0f}")
    row("moves in a game", f"{length}")
    row("mails left in the outbox by the stopped worker", f"{queued}")
    ratio = _ratio(madn, alone)
    row("ratio to boardgame.io, 1 process", f"{ratio:.2f}", verdict(ratio >= TARGET, f"≥ {TARGET}"))
    row(f"ratio to boardgame.io, {WEB_PROCESSES} processes", f"{_ratio(madn, shared):.2f}")
    row("ratio to pgbench", f"{rate / bare:.2f}")


def _ratio(ours: list[Load], theirs: list[Load]) -> float:
    """Compare each round with its neighbour in time."""
    return statistics.median(a.rate / b.rate for a, b in zip(ours, theirs, strict=True))


def _report(name: str, loads: list[Load]) -> float:
    rate = statistics.median(load.rate for load in loads)
    rounds = ", ".join(f"{load.rate:.0f}" for load in loads)
    p95 = statistics.median(load.p95 for load in loads)
    row(name, f"{rate:.0f}", f"rounds {rounds}; p95 {p95:.0f} ms")
    return rate
