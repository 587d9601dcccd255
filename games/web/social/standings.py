"""Profiles and the leaderboard. Both need a sign-in, which keeps search engines away from names."""

from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.clients import player_of
from games.models import RatingChange, Seat
from games.services.social import blocks, standings
from games.wording.names import seat_name

RESULTS_PER_PAGE = 20
RANKS_PER_PAGE = 50


@dataclass(frozen=True)
class Result:
    seat: Seat
    opponents: list[str]
    is_shared: bool
    change: RatingChange | None


@require_safe
@login_required
def profile(request: HttpRequest, player_id: str) -> HttpResponse:
    player, viewer = standings.find_player(player_id), player_of(request)
    seats = standings.results(player, viewer)
    page = Paginator(seats, RESULTS_PER_PAGE).get_page(request.GET.get("page"))
    with_points = standings.shows_rating(player, viewer)
    context = {
        "profile": standings.profile(player, viewer),
        "page": page,
        "results": [_result(seat, with_points) for seat in page],
        "is_own": viewer.speaks_for(player),
        "is_blocked": blocks.has_blocked(viewer, player),
    }
    return render(request, "web/social/profile.html", context)


@require_safe
@login_required
def leaderboard(request: HttpRequest) -> HttpResponse:
    viewer = player_of(request)
    page = Paginator(standings.leaderboard(), RANKS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "standings": standings.ranked(list(page)),
        "own": standings.standing_of(viewer),
    }
    return render(request, "web/social/leaderboard.html", context)


def _result(seat: Seat, with_points: bool) -> Result:
    others = [other for other in seat.game.seat_list if other != seat]
    return Result(
        seat,
        opponents=[seat_name(other) for other in others],
        is_shared=any(other.place == seat.place for other in others),
        change=standings.change_at(seat) if with_points else None,
    )
