"""Table talk: the box under the table, and the page with all of it."""

from http import HTTPStatus
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.errors import Conflict, Invalid, OverQuota
from games.models import MAX_MESSAGE_LENGTH, Message
from games.services.social import talk
from games.web.visits import Visit, visit_game

LINES_AT_TABLE = 6
LINES_PER_PAGE = 100


@require_safe
@never_cache
def talk_page(request: HttpRequest, game_id: str) -> HttpResponse:
    visit = visit_game(request, game_id)
    newest_first = talk.lines(visit.game, visit.require_player()).reverse()
    page = Paginator(newest_first, LINES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"visit": visit, "page": page, "lines": list(page)[::-1]}
    return render(request, "web/social/talk_page.html", context)


@require_safe
@never_cache
def news(request: HttpRequest, game_id: str) -> HttpResponse:
    """Answer the box's poll. Unchanged lines stay in place, with the reader's focus in them."""
    context = talk_box(visit_game(request, game_id))
    if request.GET.get("shown") == context["shown"]:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "web/social/latest_lines.html", context)


@require_POST
def say(request: HttpRequest, game_id: str) -> HttpResponse:
    visit, text = visit_game(request, game_id), request.POST.get("text", "")
    refused = {}
    try:
        talk.say(game_id, visit.require_player(), text)
    except (Invalid, OverQuota, Conflict) as refusal:
        refused = {"draft": text, "refusal": refusal.detail}
    if "HX-Request" in request.headers:
        return render(request, "web/social/talk_box.html", talk_box(visit) | refused)
    if refused:
        context = talk_box(visit) | refused
        return render(request, "web/social/talk_again.html", context, status=HTTPStatus.BAD_REQUEST)
    return redirect(f"{visit.table_url}#talk")


def talk_box(visit: Visit) -> dict[str, Any]:
    latest: list[Message] = list(
        talk.lines(visit.game, visit.require_player()).reverse()[: LINES_AT_TABLE + 1]
    )
    lines = latest[:LINES_AT_TABLE][::-1]
    return {
        "visit": visit,
        "lines": lines,
        "has_earlier": len(latest) > LINES_AT_TABLE,
        "shown": "-".join(str(line.pk) for line in lines),
        "is_open": talk.is_open(visit.game),
        "max_length": MAX_MESSAGE_LENGTH,
    }
