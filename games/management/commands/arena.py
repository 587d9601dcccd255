import os
from argparse import ArgumentParser
from math import ceil
from statistics import fmean
from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from games.bots.arena import CONFIDENCE, ENTRANTS, Match, Score
from games.engine.table import MAX_PLAYERS, MIN_PLAYERS
from games.management.base import whole_number


class Command(BaseCommand):
    help = "Let one bot play against others, each deal from every seat. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("challenger", choices=ENTRANTS, help="takes one seat")
        parser.add_argument("opponent", choices=ENTRANTS, help="takes all the other seats")
        parser.add_argument(
            "--players",
            type=int,
            choices=range(MIN_PLAYERS, MAX_PLAYERS + 1),
            default=MIN_PLAYERS,
            help="seats at the table (default: %(default)s)",
        )
        parser.add_argument(
            "--games",
            type=whole_number,
            default=200,
            help="rounded up to a multiple of --players (default: %(default)s)",
        )
        parser.add_argument(
            "--seed",
            default="arena",
            help="any text; the same seed plays the same games (default: %(default)s)",
        )
        parser.add_argument(
            "--processes",
            type=whole_number,
            default=os.cpu_count() or 1,
            help="how many games run at once (default: one for each core)",
        )

    def handle(
        self,
        *args: Any,
        challenger: str,
        opponent: str,
        players: int,
        games: int,
        seed: str,
        processes: int,
        **options: Any,
    ) -> None:
        match = Match(challenger, opponent, players, ceil(games / players), seed)
        # `disable=None` draws the bar on a terminal only.
        progress = tqdm(
            match.results(processes), total=match.games, unit="game", leave=False, disable=None
        )
        try:
            score = Score.of(list(progress))
        except KeyboardInterrupt:
            raise SystemExit(130) from None
        self.stdout.write(_report(match, score))


def _report(match: Match, score: Score) -> str:
    low, high = score.interval
    mean, most = 1000 * fmean(score.turn_seconds), 1000 * max(score.turn_seconds)
    return (
        f"{match.challenger} against {match.players - 1} {match.opponent}: "
        f"{match.games} games on {match.deals} deals, seed {match.seed!r}\n"
        f"won {score.wins}, lost {score.losses}, stalemates {score.stalemates}\n"
        f"win rate {score.win_rate:.1%} ({CONFIDENCE:.0%} interval {low:.1%} to {high:.1%})\n"
        f"CPU per turn of {match.challenger}: {mean:.1f} ms on average, {most:.1f} ms at most"
    )
