from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.services.seating import rematch
from games.services.social.standings import speaks_for
from games.web.visits import Visit, visit_game


@require_POST
def ask(request: HttpRequest, game_id: str) -> HttpResponse:
    visit = visit_game(request, game_id)
    player = visit.require_player()
    sequel = rematch.ask(game_id, player)
    if visit.user and speaks_for(visit.user, player) and (seat := sequel.seat_of(player)):
        return redirect(Visit(sequel, visit.user, [seat], seat).table_url)
    # A seat link opens one seat, so it must not lead on to the next game's.
    messages.success(
        request, _("You are in the rematch. You will get a mail when it is your turn.")
    )
    return redirect(visit.table_url)
