"""Writing down who must hear of what, in the transaction that makes it true."""

from typing import Any

from django.utils import timezone

from accounts.models import User
from games.models import (
    Event,
    EventKind,
    Game,
    Seat,
)
from games.services.notifying import mail_times
from games.services.notifying.deliveries import queue_mail, queue_posts
from games.services.notifying.turn_mail import announce_deadline

NOT_MAILED = {EventKind.STARTED, EventKind.CHAT}
# These go out at once whatever the player's preferences: asked for, or too important to hold.
ALWAYS_MAILED = {
    EventKind.WEBHOOK_OFF,
    EventKind.ANSWER,
    EventKind.ACCOUNT,
    EventKind.MODERATED,
    EventKind.REPORTED,
}


def tell_seat(seat: Seat, kind: EventKind, **data: Any) -> Event | None:
    """Tell the seat's owner, if it has one. `data` must be JSON."""
    if seat.owner is None or seat.is_unwanted_invitation:
        return None
    return tell(seat.owner, kind, seat=seat, **data)


def tell_table(game: Game, kind: EventKind, *, but: Seat | None = None, **data: Any) -> None:
    """Tell everyone who sits at the game or has yet to answer its invitation."""
    for seat in game.seat_list:
        if seat != but and seat.status != Seat.Status.DECLINED:
            tell_seat(seat, kind, **data)


def tell(
    player: User | None,
    kind: EventKind,
    *,
    seat: Seat | None = None,
    address: str = "",
    **data: Any,
) -> Event:
    """Record an event and queue its mail, for the player or else for `address`."""
    game = seat.game if seat else None
    event = Event.objects.create(
        kind=kind,
        recipient=player,
        game=game,
        seat=seat,
        turn=game.turn_number if game else None,
        data=data,
    )
    now = timezone.now()
    if player is None or kind in ALWAYS_MAILED:
        queue_mail(event, now, address)
    elif kind in (EventKind.TURN, EventKind.REMINDER):
        announce_deadline(event, player)
    elif kind not in NOT_MAILED and player.mail_mode != User.MailMode.NONE:
        queue_mail(event, mail_times.after_quiet_hours(player, now, None), address)
    queue_posts(event)
    return event
