"""A player's rights over their data: to have a copy, and to be forgotten."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from accounts.credentials import lock_account
from accounts.errors import Conflict, Invalid, OverQuota
from accounts.models import User
from accounts.names import name_key
from accounts.permissions import check_owns_account
from games.models import Bounce, Event, Game, InboundMail, Invitation, ReplyToken, Seat
from games.services.access import lock_game
from games.services.identity.export import export
from games.services.identity.own_addresses import addresses_of
from games.services.playing import stand_ins
from games.services.rate_limits import Rate
from games.services.seating import invitations, lobby

DOWNLOADS = Rate("export", limit=10, seconds=3600)


def download(player: User) -> dict[str, Any]:
    if wait := DOWNLOADS.count(player.pk):
        raise OverQuota(_("You have downloaded your data often. Please try again later."), wait)
    return export(player)


def erase_if_named(player: User, name: str, by: User | None = None) -> None:
    check_owns_account(player, by)
    if name_key(name) != player.name_key:
        raise Invalid(_("Nothing was erased. The name must be “%(name)s”.") % {"name": player})
    erase(player)


@transaction.atomic
def erase(player: User) -> None:
    """Delete the account and its wards. Their seats stay, without an owner, and so do the logs."""
    household = [lock_account(player), *player.wards.select_for_update(no_key=True)]
    addresses = [own.email for own in addresses_of(player)]
    for invitation in Invitation.objects.unanswered().filter(address__in=addresses):
        with suppress(Conflict):  # it was answered or withdrawn just now
            invitations.decline(invitation)
    # Games first: a move holds its game and then needs the players whom it tells.
    _lock_games(household)
    # Now nobody can seat them anywhere else, and this second look finds every table.
    list(User.objects.select_for_update().filter(pk__in=[each.pk for each in household]))
    for game_id in _lock_games(household):
        for each in household:
            _leave(lock_game(game_id), each)
    Invitation.objects.filter(seat__owner__in=household).delete()  # it may suggest a name
    Seat.objects.filter(owner__in=household, status=Seat.Status.TAKEN).update(
        stand_in=Seat.StandIn.ERASED
    )
    _forget(addresses)
    for each in reversed(household):
        each.delete()


def _lock_games(players: list[User]) -> list[str]:
    games = Game.objects.unfinished().filter(
        pk__in=Seat.objects.filter(owner__in=players).values("game")
    )
    return list(games.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))


def _leave(game: Game, player: User) -> None:
    seat = game.seat_of(player)
    if seat is None or game.has_ended:
        return
    if game.is_dealt:
        stand_ins.seat_bot(seat, Seat.StandIn.ERASED)
    elif seat.number == 1:
        lobby.cancel(game.pk, player)
    else:
        lobby.decline(game.pk, player)


def _forget(addresses: list[str]) -> None:
    """Delete what names these addresses without pointing at the account."""
    Event.objects.filter(deliveries__address__in=addresses).delete()
    ReplyToken.objects.filter(address__in=addresses).delete()
    received = InboundMail.objects.alias(address=Lower("sender")).filter(address__in=addresses)
    received.update(sender="", message_id="")
    Invitation.objects.filter(address__in=addresses).delete()
    Bounce.objects.filter(address__in=addresses).delete()
