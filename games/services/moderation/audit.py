"""Writing a moderator's action to the audit log."""

import re
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import Conflict, Invalid
from accounts.models import User
from games.models import MAX_REASON_LENGTH, AuditEntry, Game, Group, ModerationAction

DOUBLE_CLICK = timedelta(seconds=10)
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")


def record(
    moderator: User,
    action: ModerationAction,
    reason: str,
    *,
    player: User | None = None,
    game: Game | None = None,
    group: Group | None = None,
    also_names: User | None = None,
    **more: Any,
) -> None:
    """Call it inside the action's transaction, which it undoes if the reason will not do.

    `also_names` is somebody whom the reason may name, though the entry is not filed under them.
    """
    if not 0 < len(reason.strip()) <= MAX_REASON_LENGTH or "\0" in reason:
        raise Invalid(
            _("Give a reason, in at most %(limit)d characters.") % {"limit": MAX_REASON_LENGTH}
        )
    people = [person for person in (player, also_names) if person]
    kept = _without_names(reason.strip(), people, game, group)
    facts = {"deed": action, "reason": kept, "player": player, "game": game, "group": group}
    facts |= more
    own = AuditEntry.objects.filter(moderator=moderator)
    latest = own.filter(pk__in=own.values("pk")[:1], at__gt=timezone.now() - DOUBLE_CLICK)
    if latest.filter(**facts).exists():
        raise Conflict(_("You did this a moment ago."))
    AuditEntry.objects.create(moderator=moderator, **facts)


def _without_names(reason: str, people: list[User], game: Game | None, group: Group | None) -> str:
    """Take out addresses and the names of those concerned, since no erasure could do so later."""
    families = [member for person in people for member in User.objects.household_of(person)]
    labels = {person.name: _("[player]") for person in (*people, *families)}
    for seat in game.seat_list if game else []:
        if seat.owner:
            labels[seat.owner.name] = _("[seat %(number)d]") % {"number": seat.number}
    if group:
        inside = [group.organiser, *(member.player for member in group.member_list)]
        labels |= {group.name: _("[group]")} | {each.name: _("[player]") for each in inside if each}
    reason = _ADDRESS.sub(_("[address]"), reason)
    if not labels:
        return reason
    names = sorted(labels, key=len, reverse=True)
    any_name = "|".join(f"({re.escape(name)})" for name in names)
    return re.sub(
        rf"(?<!\w)(?:{any_name})(?!\w)",
        lambda found: labels[names[(found.lastindex or 1) - 1]],
        reason,
        flags=re.IGNORECASE,
    )
