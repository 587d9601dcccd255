"""A game that has ended, step by step and with all hands open."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.record import FaultyRecord, Record
from games.engine.state import State
from games.services.errors import Conflict
from games.services.playing.records import record_of
from games.web.table.board import lay_out_hand, lay_out_sides
from games.web.visits import visit_game
from games.wording.players import seat_names
from games.wording.story import word_move


@require_safe
@never_cache
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    visit = visit_game(request, game_id)
    game, names = visit.game, seat_names(visit.game)
    record = record_of(game)
    states = _checked_states(record)
    step = {str(step): step for step in range(len(states))}.get(request.GET.get("step", ""), 0)
    state, moves = states[step], record.moves[max(step - 1, 0) : step]
    sides = lay_out_sides(game, state.table, moves, {}, visit.seat.number if visit.seat else 1)
    drawn = tuple(move.card for move in moves if move.card)
    hands = [
        lay_out_hand(state.view(side.seat.number).hand, drawn=drawn if side.is_on_turn else ())
        for side in sides
    ]
    *far_sides, near_side = zip(sides, hands, strict=True)
    context = {
        "visit": visit,
        "game": game,
        "record": record,
        "salts": [(names[seat.number], seat.salt) for seat in game.seat_list if seat.salt],
        "table": state.table,
        "far_sides": far_sides,
        "near_side": near_side,
        "told": [(names[move.seat], word_move(move, names)) for move in moves],
        "steps": _steps_around(step, states),
    }
    return render(request, "web/table/replay.html", context)


@require_safe
@never_cache
def download_record(request: HttpRequest, game_id: str) -> HttpResponse:
    record = record_of(visit_game(request, game_id).game)
    return JsonResponse(
        record.to_json(),
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="madn-{game_id}.json"'},
    )


def _checked_states(record: Record) -> list[State]:
    try:
        record.verify()
    except FaultyRecord:
        raise Conflict(_("This game is damaged. Tell a moderator.")) from None
    return list(record.states())


def _steps_around(step: int, states: list[State]) -> dict[str, int]:
    last = len(states) - 1
    turns = [state.table.turn and state.table.turn.number for state in states]
    starts = [n for n in range(1, last + 1) if turns[n] != turns[n - 1]]
    return {
        "now": step,
        "last": last,
        "previous": max(step - 1, 0),
        "next": min(step + 1, last),
        "previous_turn": max((n for n in starts if n < step), default=0),
        "next_turn": min((n for n in starts if n > step), default=last),
    }
