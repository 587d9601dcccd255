"""The day on which a vacation ends, as people write it."""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from games.mail.reading.vocabulary import MONTHS, NUMBERS, WEEKDAYS


def _numbered(groups: tuple[str, ...], start: int) -> dict[str, int]:
    return {name: number for number, names in enumerate(groups, start) for name in names.split()}


_MONTH, _WEEKDAY = _numbered(MONTHS, 1), _numbered(WEEKDAYS, 0)
_COUNT = _numbered(tuple(NUMBERS.values()), 1) | {
    "a": 1,
    "eine": 1,
    "einen": 1,
    "ten": 10,
    "zehn": 10,
}
_DAYS_AHEAD = {"tomorrow": 1, "morgen": 1, "uebermorgen": 2}
_NAMED_MONTH = f"(?P<month>{'|'.join(_MONTH)})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|ten)?"
_FORMS = [
    re.compile(rf"(?<!\S){form}(?!\S)")
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<day>\d\d?)(?P<mark>[./-])(?P<month>\d\d?)(?:[./-](?P<year>\d\d|\d{4}))?",
        rf"{_DAY} (?:of )?{_NAMED_MONTH}(?: (?P<year>\d{{4}}))?",
        rf"{_NAMED_MONTH} (?:the )?{_DAY}(?: (?P<year>\d{{4}}))?",
        r"(?P<day>\d\d?) (?P<month>\d\d?)(?: (?P<year>\d{4}))?",
        r"(?P<count>\w+) (?P<unit>days?|tagen?|weeks?|wochen?)",
        rf"(?:the|zum|am|dem|bis) {_DAY}",
        rf"(?P<soon>(?:next|naechsten?) )?(?P<word>{'|'.join([*_WEEKDAY, *_DAYS_AHEAD])})",
        rf"(?:end of|ende) (?:{_NAMED_MONTH}|the month|des monats)",
    )
]


def read_days(pieces: list[str], today: date) -> list[date]:
    """Return the days that the first date in the words can be. With no year it is the next one."""
    for form in _FORMS:
        if found := form.search(" ".join(pieces)):
            return sorted(set(_days(found.groupdict(), today)))
    return []


def _days(parts: dict[str, str], today: date) -> Iterator[date]:
    if word := parts.get("word"):
        ahead = _DAYS_AHEAD.get(word) or (_WEEKDAY[word] - today.weekday() - 1) % 7 + 1
        yield today + timedelta(ahead)
        if parts["soon"] and today.weekday() + ahead < 7:
            yield today + timedelta(ahead + 7)
    elif count := parts.get("count"):
        number = int(count[:3]) if count.isdecimal() else _COUNT.get(count)
        if number:
            yield today + timedelta(number * (7 if parts["unit"].startswith("w") else 1))
    elif "month" not in parts:
        days = (today + timedelta(ahead) for ahead in range(62))
        yield from [day for day in days if day.day == int(parts["day"])][:1]
    elif "day" not in parts:
        month = _MONTH.get(parts["month"], today.month)
        year = today.year + (month < today.month)
        yield date(year, month, monthrange(year, month)[1])
    else:
        yield from _day(parts["day"], parts["month"], parts["year"], today)
        # 1/2 is the first of February in London and the second of January in Boston.
        if parts.get("mark") == "/":
            yield from _day(parts["month"], parts["day"], parts["year"], today)


def _day(day: str, month: str, year: str | None, today: date) -> Iterator[date]:
    with suppress(ValueError):
        month_and_day = _MONTH.get(month) or int(month), int(day)
        usual = today.year + (month_and_day < (today.month, today.day))
        yield date(int(year) + (2000 if len(year) == 2 else 0) if year else usual, *month_and_day)
