"""Shutting a player out, and letting them in again. The doors themselves ask `User.may_play`."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import AuditEntry, Deed, EventKind, Game, Seat
from games.services.errors import Conflict, Invalid
from games.services.moderation import audit
from games.services.moderation.players import announce, lock_player
from games.services.notifying.outbox import tell, tell_table
from games.services.playing import stand_ins
from games.services.playing.access import lock_game

LONGEST_SUSPENSION = timedelta(days=365)


@transaction.atomic
def suspend(moderator: User, player_id: int, reason: str, duration: timedelta | None) -> None:
    """Suspend from now on, or with no `duration` for good. It replaces an earlier suspension."""
    player = lock_player(moderator, Deed.SUSPEND, player_id)
    if duration is not None and not timedelta() < duration <= LONGEST_SUSPENSION:
        raise Invalid(_("A suspension lasts up to a year, or is for good."))
    audit.record(moderator, Deed.SUSPEND, reason, player=player, duration=duration)
    player.suspended_until = timezone.now() + duration if duration else None
    player.suspended_for_good = duration is None
    _store(player)
    until = player.suspended_until and player.suspended_until.isoformat()
    tell(player, EventKind.MODERATED, deed=Deed.SUSPEND, reason=reason, until=until)


@transaction.atomic
def lift(moderator: User, player_id: int, reason: str) -> None:
    player = lock_player(moderator, Deed.LIFT, player_id)
    if not may_be_lifted(player):
        raise Conflict(_("This player is not suspended."))
    announce(moderator, Deed.LIFT, player, reason)
    _readmit(player)


def may_be_lifted(player: User) -> bool:
    return player.suspended_for_good or player.suspended_until is not None


def end_due_suspensions() -> int:
    """Give the seats back to those whose time is up. Their doors have opened by themselves."""
    due = User.objects.filter(suspended_until__lte=timezone.now())
    count = 0
    for key in list(due.values_list("pk", flat=True)):
        with transaction.atomic():
            if player := due.select_for_update(no_key=True).filter(pk=key).first():
                AuditEntry.objects.create(deed=Deed.RUN_OUT, player=player)
                tell(player, EventKind.MODERATED, deed=Deed.RUN_OUT)
                _readmit(player)
                count += 1
    return count


def _readmit(player: User) -> None:
    player.suspended_until, player.suspended_for_good = None, False
    _store(player)


def _store(player: User) -> None:
    """Save the suspension, and let the seats of the player and their wards follow it."""
    player.save(update_fields=["suspended_until", "suspended_for_good"])
    seats = Seat.objects.filter(
        Q(owner=player) | Q(owner__in=player.wards.all()),
        status=Seat.Status.TAKEN,
        game__ended_at=None,
    )
    for game_id, number in seats.order_by("game").values_list("game", "number"):
        game = lock_game(game_id)
        if not game.has_ended:
            _follow(game, game.seat(number))


def _follow(game: Game, seat: Seat) -> None:
    if seat.owner is None or seat.place is not None:
        return
    if not seat.owner.is_suspended:
        if seat.stand_in == Seat.StandIn.SUSPENDED:
            stand_ins.unseat_bot(seat)
    elif not game.is_dealt:
        # There is no clock to set yet. The deal will find the bot in the seat.
        seat.bot, seat.stand_in = stand_ins.STAND_IN_BOT, Seat.StandIn.SUSPENDED
        seat.save(update_fields=["bot", "stand_in"])
    elif not seat.stand_in:
        stand_ins.seat_bot(seat, Seat.StandIn.SUSPENDED)
        # The table learns that a bot plays, but not why.
        tell_table(game, EventKind.MODERATED, but=seat, deed=Deed.SEAT_BOT, about_seat=seat.number)
