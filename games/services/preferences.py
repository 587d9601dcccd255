"""What players may change about themselves."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Delivery, EventKind, Game
from games.services.outbox import announce_deadline

_MAIL_TIMES = ["time_zone", "mail_mode", "digest_at", "quiet_from", "quiet_until"]
PREFERENCES = ["name", "language", "is_bot", "on_leaderboard", *_MAIL_TIMES]


@transaction.atomic
def change_preferences(player: User, **changes: Any) -> None:
    """Store `changes`, or raise `ValidationError`."""
    assert changes.keys() <= set(PREFERENCES)
    for field, value in changes.items():
        setattr(player, field, value)
    player.full_clean(validate_unique=False)
    try:
        player.save(update_fields=list(changes))
    except IntegrityError:
        raise ValidationError({"name": _("This name is taken.")}) from None
    if changes.keys() & _MAIL_TIMES:
        _requeue_held_mail(player)


def _requeue_held_mail(player: User) -> None:
    """Turn mail that is being held back follows the new preferences."""
    now = timezone.now()
    held = Delivery.objects.filter(
        channel=Delivery.Channel.MAIL,
        event__recipient=player,
        event__kind__in=[EventKind.TURN, EventKind.REMINDER, EventKind.DIGEST],
        due_at__gt=now,
        failing_since=None,
    )
    games = set(held.values_list("event__game", flat=True))
    held.update(fate=Delivery.Fate.SUPERSEDED, due_at=None, settled_at=now)
    turns = player.events.filter(
        kind__in=[EventKind.TURN, EventKind.REMINDER],
        game__in=Game.objects.on_turn_of(player),
        turn=F("game__turn_number"),
    )
    latest = {event.game_id: event for event in turns.order_by("pk")}
    for game_id, event in latest.items():
        if game_id in games or None in games:  # a digest stands for all games
            announce_deadline(event, player)
