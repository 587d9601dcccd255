"""Deeds that concern a player's account."""

from copy import copy

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import tidy_name
from games.models import Deed, EventKind
from games.services.errors import Conflict, Invalid, NotFound
from games.services.identity.preferences import change_preferences
from games.services.moderation import audit, rights
from games.services.notifying.outbox import tell


@transaction.atomic
def warn(moderator: User, player_id: int, reason: str) -> None:
    announce(moderator, Deed.WARN, lock_player(moderator, Deed.WARN, player_id), reason)


@transaction.atomic
def rename(moderator: User, player_id: int, reason: str, name: str) -> None:
    player = lock_player(moderator, Deed.RENAME, player_id)
    if tidy_name(name) == player.name:
        raise Invalid(_("This is the player’s name already."))
    as_before = copy(player)
    try:
        change_preferences(player, name=name)
    except ValidationError as error:
        raise Invalid(" ".join(error.messages)) from None
    announce(moderator, Deed.RENAME, as_before, reason)  # so that neither name stays in the log


@transaction.atomic
def appoint(administrator: User, player_id: int, reason: str) -> None:
    player = lock_player(administrator, Deed.APPOINT, player_id)
    if not may_be_appointed(player):
        raise Conflict(_("This player cannot be made a moderator."))
    rights.grant(player)
    announce(administrator, Deed.APPOINT, player, reason)


@transaction.atomic
def dismiss(administrator: User, player_id: int, reason: str) -> None:
    player = lock_player(administrator, Deed.DISMISS, player_id)
    if not may_be_dismissed(player):
        raise Conflict(_("This player is no moderator."))
    rights.withdraw(player)
    announce(administrator, Deed.DISMISS, player, reason)


def may_be_appointed(player: User) -> bool:
    return player.may_play and not player.is_staff and player.guardian_id is None


def may_be_dismissed(player: User) -> bool:
    return player.is_staff and not player.is_superuser


def lock_player(moderator: User, deed: Deed, player_id: int) -> User:
    player = User.objects.locked().filter(pk=player_id).first()
    if player is None:
        raise NotFound(_("There is no such player."))
    rights.check_on_player(moderator, deed, player)
    return player


def announce(moderator: User, deed: Deed, player: User, reason: str) -> None:
    audit.record(moderator, deed, reason, player=player)
    tell(player, EventKind.MODERATED, deed=deed, reason=reason)
