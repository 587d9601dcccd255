"""What a move, "my games" and an idle sweep cost in a large database and in a small one."""

import statistics
import time
from collections.abc import Callable

from memory import report_memory
from report import heading, row, verdict
from stack import Stack, filled_stack
from turns import Turn, list_games, play_turn, waiting_turns

SMALL, LARGE = 1000, 100_000
GAMES_A_PLAYER = 10
REQUESTS = 600
SWEEP_ROUNDS = 3
TARGET = 1.2


def measure() -> None:
    heading(f"Milliseconds with {SMALL:,} and with {LARGE:,} running games")
    with (
        filled_stack(SMALL, 2 * SMALL // GAMES_A_PLAYER) as small,
        filled_stack(LARGE, 2 * LARGE // GAMES_A_PLAYER) as large,
    ):
        stacks = [small, large]
        for table in ("logentry", "event", "delivery"):
            row(
                f"rows of {table}",
                "",
                " and ".join(f"{s.count(f'games_{table}'):,}" for s in stacks),
            )
        # The copying would otherwise be written out in the middle of the measurement.
        large.run("psql", "-qc", "CHECKPOINT", large.env["DATABASE_URL"])
        sweeps = [[float(s.script("idle_sweep.py")) for s in stacks] for _ in range(SWEEP_ROUNDS)]
        _compare("idle sweep", sweeps)
        _, web = [stack.web() for stack in stacks]
        _compare("my games", _timings(stacks, list_games))
        _compare("move", _timings(stacks, play_turn))
        report_memory("MB of the largest web process with the large database", web)


def _timings(stacks: list[Stack], request: Callable[[Stack, Turn], None]) -> list[list[float]]:
    """Ask the stacks by turns, one request at a time."""

    def timed(stack: Stack, turn: Turn) -> float:
        start = time.perf_counter()
        request(stack, turn)
        return time.perf_counter() - start

    turns = [waiting_turns(stack, REQUESTS) for stack in stacks]
    return [[*map(timed, stacks, pair)] for pair in zip(*turns, strict=True)]


def _compare(name: str, pairs: list[list[float]]) -> None:
    small, large = (statistics.median(column) * 1000 for column in zip(*pairs, strict=True))
    note = f"{small:.2f} and {large:.2f} ms; {verdict(large / small <= TARGET, f'≤ {TARGET}')}"
    row(f"{name}, ratio", f"{large / small:.2f}", note)
