"""A season's standings, worked out from the places in its finished games."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, permutations

from django.utils.translation import gettext as _

from accounts.errors import NotFound
from games.models import Game, Group, Member, Seat


@dataclass
class Standing:
    member: Member
    points: Fraction = Fraction()
    played: int = 0
    won: int = 0
    rank: int = 1  # equal points share one


@dataclass(frozen=True)
class Season:
    group: Group
    number: int

    @classmethod
    def of(cls, group: Group, number: int | None = None) -> "Season":
        """Return that season of the group, or the current one."""
        if number is not None and not 1 <= number <= group.season:
            raise NotFound(_("There is no such season."))
        return cls(group, number or group.season)

    @property
    def is_over(self) -> bool:
        """Whether all its rounds were played. A group may have been closed before that."""
        return self.number < self.group.season or self.group.season_ended_at is not None

    @cached_property
    def standings(self) -> list[Standing]:
        """A game gives each player the share of their opponents that they beat; a tie is half."""
        rows = {member.pk: Standing(member) for member in self.group.member_list}
        for places in self._results:
            for key, place in places.items():
                others = [other for rival, other in places.items() if rival != key]
                halves = sum((other > place) + (other >= place) for other in others)
                rows[key].points += Fraction(halves, 2 * len(others))
                rows[key].played += 1
                rows[key].won += place < min(others)
        listed = [
            row
            for row in rows.values()
            if row.played or (row.member.has_joined and not self.is_over)
        ]
        for row in listed:
            row.rank += sum(other.points > row.points for other in listed)
        return sorted(listed, key=lambda row: (row.rank, -row.won, row.played))

    @property
    def winners(self) -> list[Member]:
        return [row.member for row in self.standings if row.rank == 1] if self.is_over else []

    @cached_property
    def victories(self) -> Counter[tuple[int, int]]:
        """How often one member has finished ahead of another, by their keys."""
        return Counter(
            (one, other)
            for places in self._results
            for one, other in permutations(places, 2)
            if places[one] < places[other]
        )

    def meetings(self) -> Counter[frozenset[int]]:
        """Return how often two members have shared a table, in running games too."""
        tables = self._tables(Game.Status.FINISHED, Game.Status.ACTIVE, Game.Status.PAUSED)
        return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))

    @cached_property
    def _results(self) -> list[dict[int, int]]:
        return self._tables(Game.Status.FINISHED)

    def _tables(self, *statuses: Game.Status) -> list[dict[int, int]]:
        """Return each game's places, by the member's key."""
        games = self.group.games.filter(season=self.number, status__in=statuses)
        seats = Seat.objects.filter(game__in=games).values_list("game", "member", "place")
        tables: dict[str, dict[int, int]] = defaultdict(dict)
        for game, member, place in seats:
            tables[game][member] = place or 0
        return list(tables.values())
