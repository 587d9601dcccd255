"""Turn mail that is being held back, when the reasons for holding it change."""

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.models import Delivery, EventKind, Game
from games.services.notifying.outbox import announce_deadline, settle_all


def reconsider_held_mail(player: User) -> None:
    """Queue it anew, by the player's preferences and deadlines as they are now."""
    held = Delivery.objects.filter(
        channel=Delivery.Channel.MAIL,
        event__recipient=player,
        event__kind__in=[EventKind.TURN, EventKind.REMINDER, EventKind.DIGEST],
        due_at__gt=timezone.now(),
        failing_since=None,
    )
    games = set(held.values_list("event__game", flat=True))
    settle_all(held, Delivery.Fate.SUPERSEDED)
    turns = player.events.filter(
        kind__in=[EventKind.TURN, EventKind.REMINDER],
        game__in=Game.objects.on_turn_of(player),
        turn=F("game__turn_number"),
    )
    latest = {event.game_id: event for event in turns.order_by("pk")}
    for game_id, event in latest.items():
        if game_id in games or None in games:  # a digest stands for all games
            announce_deadline(event, player)
