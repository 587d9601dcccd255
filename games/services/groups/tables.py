"""Who sits with whom in a round. Members are plain keys here."""

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import accumulate, combinations, pairwise

from games.engine.table import MAX_PLAYERS, MIN_PLAYERS

Pair = frozenset[int]
Tables = list[list[int]]

SWAPS_PER_MEMBER = 300
SPLITS_TRIED = 3
# How often the search takes a swap that is a little worse, to get out of a dead end.
_DETOURS = 0.02
_FORBIDDEN = 10**9


def table_sizes(members: int, wanted: int) -> list[list[int]]:
    """Return each even way to split the members into tables, nearest to `wanted` first."""
    counts = range(max(-(-members // MAX_PLAYERS), 1), members // MIN_PLAYERS + 1)
    ways = [[len(range(table, members, count)) for table in range(count)] for count in counts]
    return sorted(ways, key=lambda sizes: sum(abs(size - wanted) for size in sizes))


def seat_everybody(
    members: Sequence[int],
    wanted: int,
    meetings: Mapping[Pair, int],
    apart: Collection[Pair],
    round_number: int,
    luck: random.Random,
) -> Tables:
    """Return tables at which those sit together who have met least, and no pair of `apart`.

    If no tables can keep those apart, one of them misses the round: the one who has played most.
    """

    def cost(one: int, other: int) -> int:
        pair = frozenset((one, other))
        return _FORBIDDEN if pair in apart else meetings.get(pair, 0) ** 2

    members = list(members)
    while ways := table_sizes(len(members), wanted):
        for sizes in ways[:SPLITS_TRIED]:
            order = _round_robin(members, round_number)
            tables = [order[start:end] for start, end in pairwise([0, *accumulate(sizes)])]
            tables = _improved(tables, cost, luck)
            clashes = [
                key
                for table in tables
                for pair in combinations(table, 2)
                if frozenset(pair) in apart
                for key in pair
            ]
            if not clashes:
                return tables
        played = {key: sum(n for pair, n in meetings.items() if key in pair) for key in clashes}
        members.remove(max(clashes, key=played.__getitem__))
    return []


def _round_robin(members: list[int], round_number: int) -> list[int]:
    """Return the circle method's order, in which tables of two all meet before any meets again."""
    first, *rest = members
    turned = (round_number - 1) % len(rest)
    circle = [first, *rest[turned:], *rest[:turned]]
    return [circle[i // 2 if i % 2 == 0 else -1 - i // 2] for i in range(len(circle))]


def _improved(tables: Tables, cost: Callable[[int, int], int], luck: random.Random) -> Tables:
    """Swap members between tables at random, and return the cheapest seating that came up."""
    best = [list(table) for table in tables]
    lowest = total = sum(cost(*pair) for table in tables for pair in combinations(table, 2))
    for _swap in range(SWAPS_PER_MEMBER * sum(map(len, tables))):
        if not lowest or len(tables) == 1:
            break
        here, there = luck.sample(tables, 2)
        i, j = luck.randrange(len(here)), luck.randrange(len(there))
        one, other = here[i], there[j]
        change = sum(cost(other, key) - cost(one, key) for key in here if key != one)
        change += sum(cost(one, key) - cost(other, key) for key in there if key != other)
        if change <= 0 or (change < _FORBIDDEN // 2 and luck.random() < _DETOURS**change):
            here[i], there[j], total = other, one, total + change
            if total < lowest:
                best, lowest = [list(table) for table in tables], total
    return best
