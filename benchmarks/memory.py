"""The most memory that any process holds while the whole stack is under load."""

import re
from pathlib import Path

from moves import GAMES, PLAYERS, play_madn
from report import heading, row, verdict
from stack import filled_stack
from tests.journeys.processes import Process

LOAD_SECONDS = 15
LIMIT_MB = 200


def measure() -> None:
    heading("Peak resident MB of the largest process, under full load")
    with filled_stack(GAMES, PLAYERS) as stack:
        services = {"web": stack.web(), "worker": stack.celery(), "beat": stack.beat()}
        play_madn(stack, LOAD_SECONDS)
        for name, service in services.items():
            report_memory(name, service)


def report_memory(name: str, service: Process) -> None:
    peak = max(map(_peak_mb, service.members()))
    row(name, f"{peak:.0f}", verdict(peak < LIMIT_MB, f"< {LIMIT_MB}"))


def _peak_mb(process_id: int) -> float:
    """Pages that forked processes share count in full for each."""
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
