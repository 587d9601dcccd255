"""What needs attention."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from accounts.clients import player_of
from games.admin.base import MOST_COUNTED
from games.admin.pieces import list_url
from games.admin.sheets import sheet
from games.models import Delivery, Heartbeat
from games.services.moderation import attention, rights


@dataclass(frozen=True)
class Tile:
    label: str
    value: str
    is_alarming: bool
    url: str = ""


def front_page(request: HttpRequest) -> dict[str, Any]:
    moderator = player_of(request)
    if not moderator.has_perm("games.moderate"):
        return {}
    troubles = [
        (_("Open reports"), rights.reports_for(moderator).filter(resolved_at=None), "open"),
        (_("Broken games"), attention.broken_games(), "broken"),
        (_("Overdue games"), attention.overdue_games(), "overdue"),
        (_("Failed or bounced mail"), attention.lost_mail(), "lost"),
    ]
    tiles, sheets = [], []
    for label, rows, choice in troubles:
        count = rows[:MOST_COUNTED].count()
        value = f"{count}+" if count == MOST_COUNTED else str(count)
        tiles.append(Tile(label, value, count > 0, list_url(rows.model, show=choice)))
        if count:
            sheets.append(sheet(request, rows.model, label, among=rows, show=choice))

    outbox, sweep = attention.oldest_unsent_mail(), attention.last_beat(Heartbeat.Part.SWEEP)
    unsent = list_url(Delivery, fate__exact=Delivery.Fate.QUEUED)
    tiles.append(Tile(_("Oldest unsent mail"), _age(outbox, _("none")), outbox.is_late, unsent))
    tiles.append(Tile(_("Last sweep"), _age(sweep, _("never")), sweep.is_late))
    if settings.MADN_IMAP_URL:
        mailbox = attention.last_beat(Heartbeat.Part.MAILBOX)
        tiles.append(Tile(_("Replies last fetched"), _age(mailbox, _("never")), mailbox.is_late))
    return {
        "tiles": tiles,
        "sheets": sheets,
        "sweep_has_stopped": sweep.is_late,
        "all_is_well": not any(tile.is_alarming for tile in tiles),
    }


def _age(pulse: attention.Pulse, otherwise: str) -> str:
    if pulse.at is None:
        return otherwise
    seconds = int((timezone.now() - pulse.at).total_seconds())
    if seconds < 60:
        return _("just now")
    return _("%(duration)s ago") % {"duration": timesince(pulse.at, depth=1)}
