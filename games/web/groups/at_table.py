"""Groups as a game's table shows them, and "Keep playing together"."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.errors import ServiceError
from accounts.models import User
from games.models import Game
from games.services.groups import access, members, organising
from games.web.groups.base import page_url
from games.web.visits import Visit, visit_game
from games.wording.groups import word_round


@require_POST
def keep_playing(request: HttpRequest, game_id: str) -> HttpResponse:
    visit = visit_game(request, game_id)
    player = visit.require_player()
    try:
        group = organising.keep_playing(game_id, player)
    except ServiceError as refusal:
        messages.error(request, refusal.detail)
        return redirect(visit.table_url)
    # A seat link opens one seat, so it must not lead on to the group.
    is_signed_in = visit.user and visit.user.speaks_for(player)
    return redirect(page_url(group.pk) if is_signed_in else visit.table_url)


def group_at(visit: Visit) -> dict[str, Any]:
    """Return the context of `web/groups/table_note.html`."""
    game = visit.game
    if game.group_id:
        viewers = filter(None, {visit.user, visit.player})
        groups = (access.groups_of(each).filter(pk=game.group_id).first() for each in viewers)
        group = next(filter(None, groups), None)
        if group is None:
            return {}
        return {"group": group, "round": word_round(group, game.season or 1, game.round or 1)}
    if visit.seat and visit.player and organising.may_keep_playing(game):
        return {"visit": visit, **_offer(game, visit.player)}
    return {}


def _offer(game: Game, player: User) -> dict[str, Any]:
    group = organising.continuation_of(game)
    if group is None:
        others = [seat.owner for seat in game.seat_list if seat.owner]
        return {"may_found": not player.blocks.filter(blocked__in=others).exists()}
    member = group.member_of(player)
    if member and member.has_joined:
        return {"joined": group}
    is_asked = member and members.is_invited(member, also_declined=True)
    if is_asked and not player.blocks.filter(blocked=group.organiser_id).exists():
        return {"offered": group}
    return {}
