"""What players may change about themselves."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.services.notifying.turn_mail import reconsider_held_mail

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
        reconsider_held_mail(player)
