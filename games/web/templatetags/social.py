"""What the social parts of the table's page show."""

from dataclasses import dataclass
from typing import Any

from django import template

from games.models import Seat
from games.services.seating import rematch
from games.services.social import standings, talk
from games.web.social.talk import talk_box
from games.web.visits import Visit

register = template.Library()


@dataclass(frozen=True)
class Neighbour:
    seat: Seat
    is_blocked: bool


@register.inclusion_tag("web/social/talk_box.html")
def table_talk(visit: Visit) -> dict[str, Any]:
    return talk_box(visit)


@register.filter
def has_talk(visit: Visit) -> bool:
    """Whether the visitor sits at the table, with more than bots for company."""
    game = visit.game
    has_company = any(seat.stand_in or not seat.bot for seat in _others(visit))
    return has_company and talk.takes_part(game, visit.player)


@register.simple_tag
def neighbours(visit: Visit) -> list[Neighbour]:
    blocked = set(visit.require_player().blocks.values_list("blocked", flat=True))
    return [Neighbour(seat, seat.owner_id in blocked) for seat in _others(visit) if seat.owner]


@register.inclusion_tag("web/social/rematch_offer.html")
def rematch_offer(visit: Visit) -> dict[str, Any]:
    if visit.seat is None or not rematch.is_possible(visit.game):
        return {}
    sequel = rematch.sequel_of(visit.game)
    return {
        "visit": visit,
        "change": standings.change_at(visit.seat),
        "is_welcome": rematch.blocked_at(visit.game, visit.require_player()) is None,
        "asker": sequel and sequel.seat(1).owner,
        "is_in": sequel and talk.takes_part(sequel, visit.player),
    }


@register.inclusion_tag("web/social/related_games.html")
def related_games(visit: Visit) -> dict[str, Any]:
    """A seat link opens no other game, so its holder is shown only public ones."""
    game, user, player = visit.game, visit.user, visit.player
    viewer = player if user and player and user.speaks_for(player) else user
    prequel = game.prequel if rematch.prequel_id(game) else None
    return {
        "prequel": prequel.pk if prequel and prequel.is_visible_to(viewer) else None,
        "sequel": rematch.sequel_ids([game], viewer).get(game.pk),
    }


def _others(visit: Visit) -> list[Seat]:
    return [seat for seat in visit.game.seat_list if seat != visit.seat]
