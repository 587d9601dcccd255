"""Links that open one seat without signing in. Their keys are computed, and stored nowhere."""

from django.db import transaction
from django.db.models import F
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.links import absolute_url
from accounts.models import User
from games.models import Game, LinkRevocation, Seat


def seat_url(seat: Seat) -> str:
    return absolute_url("web:link", seat.game_id, key=_key_of(seat))


def seat_opened_by(key: str, game: Game) -> Seat | None:
    """Return the seat of `game` that `key` opens, if it still does."""
    seat = next((seat for seat in game.seat_list if key.startswith(f"{seat.number}-")), None)
    if seat is None or seat.owner is None or not seat.owner.may_play:
        return None
    return seat if constant_time_compare(key, _key_of(seat)) else None


@transaction.atomic
def revoke_links(player: User) -> None:
    """End every link sent so far to this player, and to those who share their mailbox."""
    for each in (player, *player.wards.all()):
        LinkRevocation.objects.get_or_create(player=each)
        LinkRevocation.objects.filter(player=each).update(count=F("count") + 1)


def _key_of(seat: Seat) -> str:
    counts = LinkRevocation.objects.filter(player=seat.owner).values_list("count", flat=True)
    facts = (seat.game_id, seat.number, seat.owner_id, sum(counts))
    signature = salted_hmac("seat link", repr(facts), algorithm="sha256").hexdigest()
    return f"{seat.number}-{signature[:32]}"
