"""Looking at a game. Nothing here writes."""

from hashlib import sha256
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.engine.actions import Move
from games.models import Game
from games.services.social.ratings import is_rated
from games.services.timekeeping.clocks import current_stop
from games.web.overview import next_seat
from games.web.table import taps
from games.web.table.board import lay_out_hand, lay_out_sides
from games.web.table.news import gather_news
from games.web.table.plans import Plan, read_plan
from games.web.table.prompts import prompt_for
from games.web.table.waiting import waiting_room
from games.web.visits import Visit, visit_game
from games.wording.players import seat_names


@require_safe
@never_cache
def table(request: HttpRequest, game_id: str) -> HttpResponse:
    """The whole page, also for htmx, which picks the table out of it."""
    visit = visit_game(request, game_id)
    game = visit.game
    stop = current_stop(game)
    stamp = _stamp(game, stop)
    if seen := request.GET.get("seen"):
        if seen == stamp:
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        if seen.partition("-")[0] != game.status:
            return HttpResponseClientRefresh()

    context = {"visit": visit, "game": game, "stamp": stamp, "stop": stop}
    if not game.is_dealt:
        return render(request, "web/table/waiting.html", context | waiting_room(visit))
    if game.is_broken:
        return render(request, "web/table/broken.html", context)
    return render(request, "web/table/table.html", context | _in_play(visit, request.GET))


def _stamp(game: Game, stop: object) -> str:
    """Return what a page sends back to ask whether anything that it shows has changed."""
    seats = [(seat.status, str(seat.owner), seat.bot, seat.stand_in) for seat in game.seat_list]
    facts = repr((game.version, game.deadline, stop, seats))
    return f"{game.status}-{sha256(facts.encode()).hexdigest()[:12]}"


def _in_play(visit: Visit, query: QueryDict) -> dict[str, Any]:
    game, seat = visit.game, visit.seat
    names, news, plan = seat_names(game), gather_news(game, seat), _plan(visit, query)
    context: dict[str, Any] = {"table": game.table, "news": news, "plan": plan}
    fresh, row_taps = news.missed_moves, {}
    if plan:
        fresh += [Move(plan.view.seat, lay) for lay in plan.lays]
        row_taps = taps.row_taps(plan, names)
        context |= {
            "table": plan.view.table,
            "may_hint": not is_rated(game),
            "prompt": prompt_for(plan),
            "stock_tap": taps.stock_tap(plan),
            "discard_pile_tap": taps.discard_pile_tap(plan),
            "draw_all_tap": taps.draw_all_tap(plan),
            "choices": [taps.lay_tap(plan, lay, names) for lay in plan.targets.get(plan.row, [])],
        }
    elif visit.user:
        context["next_seat"] = next_seat(visit.user, but=seat)
    if seat:
        view = plan.view if plan else game.view(seat.number)
        context["hand"] = lay_out_hand(view.hand, plan, news.drawn)

    sides = lay_out_sides(game, context["table"], fresh, row_taps, seat.number if seat else 1)
    ranking = sorted((side for side in sides if side.place), key=lambda side: side.place or 0)
    return context | {"far_sides": sides[:-1], "near_side": sides[-1], "ranking": ranking}


def _plan(visit: Visit, query: QueryDict) -> Plan | None:
    game, seat = visit.game, visit.seat
    if seat is None or seat != game.seat_on_turn or seat.bot or game.status != Game.Status.ACTIVE:
        return None
    is_current = query.get("version") == str(game.version)
    return read_plan(game.view(seat.number), query if is_current else QueryDict())
