"""Games among any mix of bots and the frozen `hoarder`. `python -m tests.bots.lineups -h` runs it.

Every game has a deal of its own, and the line-up moves on by one seat from game to game.
"""

import random
import sys
from argparse import ArgumentParser
from statistics import median, quantiles
from typing import NamedTuple

from games.bots import roster
from games.bots.arena import Score
from games.bots.roster import Bot
from games.engine.state import apply, deal
from games.engine.table import ColourLimit, Ending, Rules
from tests.bots import hoarder

HOARDER = "hoarder"
DEFAULT_RULES = Rules()


class Tally(NamedTuple):
    wins: int  # first places of the line-up's first player
    losses: int  # first places of the others
    stalemates: int  # under `play_on`, also those that come after a first place
    turns: list[int]


def play_out(state, players, rng):
    """Return the final table and the number of turns. `players` has a name for each seat."""
    log, turns = [], 0
    while turn := state.table.turn:
        name, view, turns = players[turn.seat - 1], state.view(turn.seat), turn.number
        # That bots make no use of others' draws in the log is pinned in `test_roster.py`.
        action = (
            hoarder.choose(view) if name == HOARDER else roster.choose(Bot(name), view, log, rng)
        )
        state, move = apply(state, turn.seat, action)
        log.append(move)
    return state.table, turns


def tally(lineup, games, seed, rules=DEFAULT_RULES):
    wins, losses, stalemates, turns = 0, 0, 0, []
    for game in range(games):
        first, name = game % len(lineup), f"{seed}:{game}"
        players = [lineup[seat - first] for seat in range(len(lineup))]
        table, length = play_out(deal(rules, len(lineup), name), players, random.Random(name))
        if table.finished:
            wins += table.finished[0] == first + 1
            losses += table.finished[0] != first + 1
        stalemates += table.ending is Ending.STALEMATE
        turns.append(length)
    return Tally(wins, losses, stalemates, turns)


def share(count, games):
    low, high = Score(games, count, 0, []).interval
    return f"{count} of {games}, {count / games:.1%} ({low:.1%} to {high:.1%})"


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("lineup", nargs="+", choices=[*map(str, Bot), HOARDER])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", default="final")
    parser.add_argument("--play-on", action="store_true")
    parser.add_argument("--colour-limit", type=ColourLimit, default=ColourLimit.PLAYER)
    args = parser.parse_args()
    result = tally(args.lineup, args.games, args.seed, Rules(args.play_on, args.colour_limit))
    sys.stdout.write(
        f"first player's wins: {share(result.wins, args.games)}, losses: {result.losses}\n"
        f"stalemates: {share(result.stalemates, args.games)}\n"
        f"turns: median {median(result.turns):g}, "
        f"95th percentile {quantiles(result.turns, n=20)[-1]:.0f}\n"
    )


if __name__ == "__main__":
    main()
