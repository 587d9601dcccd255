"""What the table's page shows of a standstill."""

from typing import Any

from django import template

from games.services.playing import draws
from games.web.visits import Visit
from games.wording.draws import word_answers, word_standoff, word_standstill

register = template.Library()
register.filter("standoff", word_standoff)


@register.inclusion_tag("web/table/standstill.html")
def standstill(visit: Visit) -> dict[str, Any]:
    game, seat = visit.game, visit.seat
    if not draws.is_stalled(game):
        return {}
    context = {
        "visit": visit,
        "outlook": word_standstill(game.table),
        "answers": word_answers(game.seat_list, draws.awaited_seats(game), seat),
    }
    if seat is None or not draws.may_agree(seat):
        return context
    return context | {
        "may_agree": True,
        "may_refuse": draws.may_refuse(seat),
        "is_proposed": bool(draws.agreed_seats(game)),
        "is_last_word": draws.is_last_word(seat),
    }
