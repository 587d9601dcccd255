"""How soon the next player's mail reaches the SMTP server, and how fast a backlog drains."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from report import heading, row, verdict
from stack import WORKER_PROCESSES, Stack, filled_stack
from tests.journeys.processes import wait_until
from turns import Turn, play_turn, waiting_turns

TURNS_A_SECOND = 20
WARM_UP = 40
PACED = 20 * TURNS_A_SECOND
BACKLOG = 400
P95_SECONDS = 1
DRAIN_RATE = 50


def measure() -> None:
    heading("Turn mail")
    # One game for each turn and two players for each game, so an address names its mail.
    games = WARM_UP + PACED + 2 * BACKLOG
    with filled_stack(games, 2 * games) as stack:
        turns = waiting_turns(stack, games)
        stack.web()
        worker = stack.celery()
        _delays(stack, turns[:WARM_UP])
        delays = _delays(stack, turns[WARM_UP : WARM_UP + PACED])
        worker.kill()
        rates = {
            WORKER_PROCESSES: _drain_rate(stack, turns[-2 * BACKLOG : -BACKLOG], WORKER_PROCESSES),
            1: _drain_rate(stack, turns[-BACKLOG:], 1),
        }

    p95 = statistics.quantiles(delays, n=20)[-1]
    name = f"ms from move to mail at {TURNS_A_SECOND} turns a second"
    row(f"{name}, median", f"{statistics.median(delays) * 1000:.0f}")
    row(f"{name}, p95", f"{p95 * 1000:.0f}", verdict(p95 < P95_SECONDS, "< 1000"))
    for processes, rate in rates.items():
        note = verdict(rate >= DRAIN_RATE, f"≥ {DRAIN_RATE}")
        row(f"mails a second from one worker, concurrency {processes}", f"{rate:.0f}", note)


def _delays(stack: Stack, turns: list[Turn]) -> list[float]:
    """Count from the moment a move is due to be sent, so that a slow answer hides nothing."""
    start = time.perf_counter()
    due = [start + index / TURNS_A_SECOND for index in range(len(turns))]
    with ThreadPoolExecutor(16) as pool:
        requests = []
        for turn, moment in zip(turns, due, strict=True):
            time.sleep(max(0, moment - time.perf_counter()))
            requests.append(pool.submit(play_turn, stack, turn))
    for request in requests:
        request.result()
    return [arrived - sent for arrived, sent in zip(_arrivals(stack, turns), due, strict=True)]


def _drain_rate(stack: Stack, turns: list[Turn], processes: int) -> float:
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(partial(play_turn, stack), turns))
    worker = stack.celery(processes)
    arrivals = _arrivals(stack, turns)
    worker.kill()
    return (len(turns) - 1) / (max(arrivals) - min(arrivals))


def _arrivals(stack: Stack, turns: list[Turn]) -> list[float]:
    addresses = [f"{turn.next_player}@example.org" for turn in turns]
    wait_until(lambda: stack.inbox.arrivals.keys() >= set(addresses), "every turn's mail")
    return [stack.inbox.arrivals[address] for address in addresses]
