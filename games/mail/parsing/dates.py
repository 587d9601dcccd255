"""The day on which a vacation ends, as people write it."""

import re
from contextlib import suppress
from datetime import date, timedelta

from games.mail.parsing.words import fold

_MONTHS = (
    "january januar jan jaenner",
    "february februar feb",
    "march maerz mar mrz",
    "april apr",
    "may mai",
    "june juni jun",
    "july juli jul",
    "august aug",
    "september sep sept",
    "october oktober oct okt",
    "november nov",
    "december dezember dec dez",
)
_WEEKDAYS = (
    "monday montag",
    "tuesday dienstag",
    "wednesday mittwoch",
    "thursday donnerstag",
    "friday freitag",
    "saturday samstag sonnabend",
    "sunday sonntag",
)
_MONTH = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
_WEEKDAY = {name: number for number, names in enumerate(_WEEKDAYS) for name in names.split()}
_DAYS_AHEAD = {"tomorrow": 1, "morgen": 1, "uebermorgen": 2}
_FILLERS = frozenset({"the", "of", "zum", "den", "dem", "einschliesslich", ".", ",", "!"})


def read_date(text: str, today: date) -> date | None:
    """Return the day, or None unless there is exactly one. With no year it is the next such day."""
    words = [re.sub(r"(?<=\d)(st|nd|rd|th)$", "", word) for word in fold(text)]
    words = [word for word in words if word not in _FILLERS]
    match words:
        case [word] if word in _DAYS_AHEAD:
            return today + timedelta(_DAYS_AHEAD[word])
        case [word] if word in _WEEKDAY:
            return today + timedelta((_WEEKDAY[word] - today.weekday() - 1) % 7 + 1)
        case [word, *rest] if word in _WEEKDAY:
            words = rest
    match words:
        case [year, month, day] if len(year) == 4 and year.isdecimal():
            readings = [(day, month, [year])]
        case [month, day, *years] if month in _MONTH:
            readings = [(day, month, years)]
        case [day, month, *years]:
            # 1/2 is the first of February in London and the second of January in Boston.
            readings = [(day, month, years), *([(month, day, years)] if "/" in text else [])]
        case _:
            return None
    days = {_day(*reading, today) for reading in readings} - {None}
    return days.pop() if len(days) == 1 else None


def _day(day: str, month: str, years: list[str], today: date) -> date | None:
    with suppress(ValueError, OverflowError):
        month_and_day = _MONTH.get(month) or int(month), int(day)
        match years:
            case []:
                return date(today.year + (month_and_day < (today.month, today.day)), *month_and_day)
            case [year]:
                return date(int(year) + (2000 if len(year) == 2 else 0), *month_and_day)
    return None
