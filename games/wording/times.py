"""Moments and spans of time, in the active language and time zone."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.timesince import timeuntil
from django.utils.translation import pgettext


def word_moment(moment: datetime) -> str:
    """Return "Thursday 7 January, 13:00 CET"."""
    local = timezone.localtime(moment)
    zone = local.tzname() or ""
    zones = {"CET": pgettext("time zone", "CET"), "CEST": pgettext("time zone", "CEST")}
    when = format_date(local, pgettext("date format", "l j F, H:i"))
    return f"{when} {zones.get(zone, zone)}"


def word_duration(seconds: int) -> str:
    """Return "3 days", or "1 day, 12 hours"."""
    now = timezone.now()
    return timeuntil(now + timedelta(seconds=max(seconds, 60)), now)


def as_rfc3339(moment: datetime) -> str:
    """Return the moment as programs read it."""
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
