"""Arithmetic on a clock that stands still now and then. All moments are in UTC."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

SATURDAY = 5


class Stop(NamedTuple):
    starts_at: datetime
    ends_at: datetime
    reason: str


def after_running(start: datetime, duration: timedelta, stops: Iterable[Stop]) -> datetime:
    """Return when the clock has run for `duration`. `stops` are sorted and may overlap."""
    moment, left = start, duration
    for stop in stops:
        if stop.starts_at >= moment + left:
            break
        if stop.ends_at > moment:
            left -= max(stop.starts_at - moment, timedelta())
            moment = stop.ends_at
    return moment + left


def stop_at(moment: datetime, stops: Iterable[Stop]) -> Stop | None:
    """Return the stop that covers `moment`, lengthened by those that follow without a gap."""
    found = None
    for stop in stops:
        reach = found.ends_at if found else moment
        if stop.starts_at > reach:
            break
        if stop.ends_at > reach:
            found = found._replace(ends_at=stop.ends_at) if found else stop
    return found


def at_most(allowance: timedelta, start: datetime, stops: Iterable[Stop]) -> Iterator[Stop]:
    """Yield what the sorted `stops` cover after `start`, until it adds up to `allowance`."""
    moment = start
    for stop in stops:
        begin = max(stop.starts_at, moment)
        end = min(stop.ends_at, begin + allowance)
        if end > begin:
            yield Stop(begin, end, stop.reason)
            moment, allowance = end, allowance - (end - begin)


def weekends(zone: ZoneInfo, start: datetime, reason: str) -> Iterator[Stop]:
    """Yield every Saturday and Sunday in `zone`, from the week of `start` on."""
    day = start.astimezone(zone).date()
    first = day + timedelta(days=SATURDAY - day.weekday())
    for week in count():
        saturday = first + timedelta(weeks=week)
        monday = saturday + timedelta(days=2)
        yield Stop(local_moment(saturday, time(), zone), local_moment(monday, time(), zone), reason)


def local_moment(day: date, wall_time: time, zone: ZoneInfo) -> datetime:
    """Of a time that occurs twice this is the first; a skipped one falls an hour later."""
    return datetime.combine(day, wall_time, zone).astimezone(UTC)


def next_local(wall_time: time, zone: ZoneInfo, after: datetime) -> datetime:
    """Return when the clocks in `zone` next show `wall_time`."""
    today = after.astimezone(zone).date()
    moments = (local_moment(today + timedelta(days), wall_time, zone) for days in count())
    return next(moment for moment in moments if moment > after)
