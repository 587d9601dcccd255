"""Writing a deed to the audit log."""

import re
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import MAX_REASON_LENGTH, AuditEntry, Deed, Game
from games.services.errors import Conflict, Invalid

DOUBLE_CLICK = timedelta(seconds=10)


def record(
    moderator: User,
    deed: Deed,
    reason: str,
    *,
    player: User | None = None,
    game: Game | None = None,
    **more: Any,
) -> None:
    """Call it inside the deed's transaction, which it undoes if the reason will not do."""
    if not 0 < len(reason.strip()) <= MAX_REASON_LENGTH or "\0" in reason:
        raise Invalid(
            _("Give a reason, in at most %(limit)d characters.") % {"limit": MAX_REASON_LENGTH}
        )
    kept = _without_names(reason.strip(), player, game)
    facts = {"deed": deed, "reason": kept, "player": player, "game": game, **more}
    own = AuditEntry.objects.filter(moderator=moderator)
    latest = own.filter(pk__in=own.values("pk")[:1], at__gt=timezone.now() - DOUBLE_CLICK)
    if latest.filter(**facts).exists():
        raise Conflict(_("You did this a moment ago."))
    AuditEntry.objects.create(moderator=moderator, **facts)


def _without_names(reason: str, player: User | None, game: Game | None) -> str:
    """Take out the names of those concerned, since no erasure could do so later."""
    labels = {
        seat.owner.name: _("[seat %(number)d]") % {"number": seat.number}
        for seat in (game.seat_list if game else [])
        if seat.owner
    }
    if player:
        labels.setdefault(player.name, _("[player]"))
    if not labels:
        return reason
    names = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: labels[name[0]], reason)
