"""A season as the group's page shows it: standings, who beat whom, and games."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from accounts.models import User
from games.models import Game, Group, Member
from games.services.groups import access
from games.services.groups.standings import Season
from games.wording.groups import word_points, word_winners
from games.wording.names import member_name

GAMES_PER_PAGE = 10
MOST_DUELS = 10  # all pairs of five members; with more, those of one member are shown


@dataclass(frozen=True)
class Duel:
    """How often each of two members has finished ahead of the other."""

    name: str
    won: int
    lost: int
    rival: str


def results_of(request: HttpRequest, group: Group, viewer: User) -> dict[str, Any]:
    games = access.games_of(group, viewer).with_seats()
    season = Season.of(group, _number(request, "season"))
    ended = games.filter(season=season.number).exclude(ended_at=None).order_by("-ended_at", "pk")
    running = games.unfinished().order_by("created_at", "pk")
    names = {row.member.pk: member_name(row.member) for row in season.standings}
    return {
        "season": season,
        "seasons": range(group.season, 0, -1),
        "winners": word_winners(season.winners) if season.is_over else "",
        "standings": [
            (row, names[row.member.pk], word_points(row.points), _is_own(row.member, viewer))
            for row in season.standings
        ],
        "has_results": any(row.played for row in season.standings),
        "running": sorted(running, key=lambda game: not _sits_at(game, viewer)),
        "ended": Paginator(ended, GAMES_PER_PAGE).get_page(request.GET.get("page")),
        **_duels(season, names, _number(request, "member"), viewer),
    }


def _duels(
    season: Season, names: dict[int, str], wanted: int | None, viewer: User
) -> dict[str, Any]:
    won = season.victories
    ranked = [row.member for row in season.standings if row.played]
    pairs = [
        (one.pk, other.pk)
        for index, one in enumerate(ranked)
        for other in ranked[index + 1 :]
        if won[one.pk, other.pk] or won[other.pk, one.pk]
    ]
    choices = []
    if len(pairs) > MOST_DUELS:
        chosen = max(
            ranked,
            key=lambda each: (each.number == wanted, each.player == viewer, _is_own(each, viewer)),
        )
        pairs = [
            (chosen.pk, other if one == chosen.pk else one)
            for one, other in pairs
            if chosen.pk in (one, other)
        ]
        ranked.sort(key=lambda each: names[each.pk].casefold())
        choices = [(each.number, names[each.pk], each == chosen) for each in ranked]
    duels = [Duel(names[one], won[one, two], won[two, one], names[two]) for one, two in pairs]
    return {"duels": duels, "duel_choices": choices}


def _is_own(member: Member, viewer: User) -> bool:
    return member.player is not None and viewer.speaks_for(member.player)


def _sits_at(game: Game, viewer: User) -> bool:
    return any(seat.owner and viewer.speaks_for(seat.owner) for seat in game.seat_list)


def _number(request: HttpRequest, name: str) -> int | None:
    try:
        return int(request.GET.get(name, ""))
    except ValueError:
        return None
