"""When a player wants to get a mail, as far as that lets them meet their deadline."""

from datetime import datetime, timedelta

from accounts.models import User
from games.services.timekeeping.running_time import next_local

LONGEST_NOTICE = timedelta(hours=12)


def after_quiet_hours(player: User, now: datetime, deadline: datetime | None) -> datetime:
    """Return the end of the player's quiet hours, or `now` outside them or if that is too late."""
    if player.quiet_from is None or player.quiet_until is None:
        return now
    end = next_local(player.quiet_until, player.zone, now)
    is_quiet = end < next_local(player.quiet_from, player.zone, now)
    in_time = deadline is None or end <= latest_notice(now, deadline)
    return end if is_quiet and in_time else now


def next_digest(player: User, now: datetime) -> datetime:
    return next_local(player.digest_at, player.zone, now)


def latest_notice(now: datetime, deadline: datetime) -> datetime:
    """Return how long a mail may be held: it must leave a quarter of the time, or half a day."""
    return deadline - min((deadline - now) / 4, LONGEST_NOTICE)
