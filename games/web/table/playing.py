"""What a seated player does in a running game."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.actions import Action, Discard, Lay
from games.engine.notation import parse_action
from games.models import Via
from games.services.errors import Invalid
from games.services.playing import hints, play, stand_ins
from games.services.playing.access import require_seat
from games.web.table.acting import table_action
from games.web.visits import Visit, visit_game
from games.wording.plans import word_plan
from games.wording.players import seat_names


@table_action
def move(request: HttpRequest, visit: Visit) -> None:
    """Send the planned lays together with the action that was tapped."""
    version, actions = _read_move(request)
    play.submit(visit.game.pk, visit.require_player(), version, actions, Via.WEB)


@table_action
def hint(request: HttpRequest, visit: Visit) -> str:
    """Say what the bot would do, and lay it out as a plan that can be taken back."""
    game, seat = visit.game, require_seat(visit.game, visit.require_player())
    actions = hints.hint(game, seat)
    advice = word_plan(game.view(seat.number), actions, seat_names(game))
    messages.info(request, _("Hint: %(advice)s") % {"advice": advice})
    plan = {"version": game.version, "laid": [lay for lay in actions if isinstance(lay, Lay)]}
    if isinstance(actions[0], Discard):
        plan["card"] = actions[0].card
    return f"{visit.table_url}&{urlencode(plan, doseq=True)}"


@require_safe
@never_cache
def confirm_resignation(request: HttpRequest, game_id: str) -> HttpResponse:
    visit = visit_game(request, game_id)
    if not visit.is_playing:
        return redirect(visit.table_url)
    return render(request, "web/table/resign.html", {"visit": visit, "game": visit.game})


@table_action
def hand_over(request: HttpRequest, visit: Visit) -> None:
    stand_ins.hand_over(visit.game.pk, visit.require_player())


@table_action
def take_back(request: HttpRequest, visit: Visit) -> None:
    stand_ins.take_back(visit.game.pk, visit.require_player())


def _read_move(request: HttpRequest) -> tuple[int, list[Action]]:
    texts = [*request.POST.getlist("laid"), *request.POST.get("action", "").split(",")]
    try:
        version = int(request.POST.get("version", ""))
        actions = [parse_action(text) for text in texts]
    except ValueError:
        raise Invalid(_("We could not read that move. Please try again.")) from None
    return version, actions
