"""Who sits with whom."""

import random
from collections import Counter
from itertools import combinations

import pytest

from games.services.groups.tables import seat_everybody, table_sizes


def season(count, size, rounds, apart=()):
    """Return each round's tables, and how often each pair has met."""
    meetings, played = Counter(), []
    for number in range(1, rounds + 1):
        tables = seat_everybody(
            range(count), size, meetings, {*map(frozenset, apart)}, number, random.Random(number)
        )
        meetings.update(frozenset(pair) for table in tables for pair in combinations(table, 2))
        played.append(tables)
    return played, meetings


@pytest.mark.parametrize(
    ("count", "wanted", "sizes"),
    [
        (2, 4, [2]),
        (3, 2, [3]),
        (4, 3, [4]),
        (4, 2, [2, 2]),
        (5, 3, [3, 2]),
        (5, 4, [3, 2]),
        (7, 3, [4, 3]),
        (7, 2, [3, 2, 2]),
        (8, 3, [3, 3, 2]),
        (9, 4, [3, 3, 3]),
        (10, 3, [4, 3, 3]),
        (64, 3, [4] + [3] * 20),
    ],
)
def test_tables_are_as_near_the_chosen_size_as_possible(count, wanted, sizes):
    assert table_sizes(count, wanted)[0] == sizes


@pytest.mark.parametrize("size", [2, 3, 4])
def test_everybody_has_one_seat(size):
    for count in range(2, 65):
        [tables], _meetings = season(count, size, 1)
        assert sorted(key for table in tables for key in table) == [*range(count)]
        assert {*map(len, tables)} <= {2, 3, 4}


@pytest.mark.parametrize(("count", "size", "rounds"), [(12, 2, 11), (6, 2, 5), (9, 3, 4)])
def test_where_it_works_out_everybody_meets_everybody_once(count, size, rounds):
    _played, meetings = season(count, size, rounds)
    assert list(meetings.values()) == [1] * (count * (count - 1) // 2)


@pytest.mark.parametrize(("count", "size", "rounds"), [(12, 3, 4), (16, 4, 3), (64, 3, 5)])
def test_nobody_meets_twice_while_there_are_enough_others(count, size, rounds):
    assert max(season(count, size, rounds)[1].values()) == 1


def test_over_a_long_season_all_meet_about_equally_often():
    meetings = season(7, 3, 14)[1]
    assert len(meetings) == 21
    assert max(meetings.values()) - min(meetings.values()) <= 2


def test_two_who_must_be_apart_never_share_a_table():
    played, meetings = season(6, 3, 8, apart=[(0, 1)])
    assert meetings[frozenset((0, 1))] == 0
    assert all([*map(len, tables)] == [3, 3] for tables in played)


def test_one_table_is_split_to_keep_two_apart():
    [tables], meetings = season(4, 4, 1, apart=[(0, 1)])
    assert ([*map(len, tables)], meetings[frozenset((0, 1))]) == ([2, 2], 0)


def test_of_three_the_two_who_must_be_apart_take_turns():
    _played, meetings = season(3, 3, 4, apart=[(0, 1)])
    assert meetings == {frozenset((0, 2)): 2, frozenset((1, 2)): 2}


def test_two_who_must_be_apart_get_no_table():
    assert season(2, 3, 1, apart=[(0, 1)])[0] == [[]]
