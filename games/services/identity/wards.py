"""Players without an address of their own, whose mail goes to their guardian."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.errors import Conflict, Forbidden, NotFound
from accounts.models import User
from games.services.identity.credentials import end_sessions, lock_account
from games.services.identity.seat_links import revoke_links
from games.services.notifying import addresses

MAX_WARDS = 8
_INHERITED = ["language", "time_zone", "mail_mode", "digest_at", "quiet_from", "quiet_until"]


@transaction.atomic
def add_ward(guardian: User, name: str, **preferences: Any) -> User:
    """Make a player who starts with the guardian's preferences, and off the leaderboard."""
    guardian = lock_account(guardian)
    require_own_account(guardian)
    if suspended := guardian.wards.exclude(pk__in=User.objects.who_may_play()).first():
        detail = _("You cannot add anybody while %(name)s is suspended.")
        raise Forbidden(detail % {"name": suspended})
    if settings.MADN_RATE_LIMITS and guardian.wards.count() >= MAX_WARDS:
        detail = _("An account can look after %(count)d players.") % {"count": MAX_WARDS}
        raise Conflict(detail, "too_many_wards")
    usual: dict[str, Any] = {field: getattr(guardian, field) for field in _INHERITED}
    usual["on_leaderboard"] = False
    try:
        ward = User.objects.create_user(name, guardian=guardian, **usual | preferences)
    except IntegrityError:
        raise ValidationError({"name": _("This name is taken.")}) from None
    addresses.review(ward)
    return ward


def find_ward(guardian: User, player_id: str) -> User:
    ward = guardian.wards.filter(public_id=player_id).first()
    if ward is None:
        raise NotFound(_("You look after no such player."))
    return ward


def ward_in_good_standing(guardian: User, player_id: str) -> User:
    """A guardian must not undo a suspension by renaming, releasing or erasing the ward."""
    ward = find_ward(guardian, player_id)
    if not ward.may_play:
        raise Forbidden(_("This account is suspended."))
    return ward


@transaction.atomic
def revoke_all_access(ward: User) -> None:
    """End every session, seat link, API token and webhook of the ward."""
    end_sessions(ward)
    revoke_links(ward)
    ward.api_tokens.all().delete()
    ward.webhooks.all().delete()


def require_own_account(player: User) -> None:
    if player.guardian:
        detail = _("Only %(name)s, who looks after your account, can do this.")
        raise Forbidden(detail % {"name": player.guardian})
