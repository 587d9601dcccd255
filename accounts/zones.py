"""Time zones by their IANA names."""

import re
from functools import cache
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

_CITY = re.compile(r"(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"Factory", "localtime"})


def validate_time_zone(name: str) -> None:
    if name not in zone_names():
        raise ValidationError(
            _("This is no time zone. Give a name such as Europe/Berlin."), code="invalid_zone"
        )


def zones_by_region(including: str) -> list[tuple[str, list[tuple[str, str]]]]:
    """Return choices for a form, by city. Old aliases such as `US/Eastern` are left out."""
    regions: dict[str, list[tuple[str, str]]] = {}
    for name in sorted(zone_names()):
        region, _slash, city = name.partition("/")
        if _CITY.match(name) or name in ("UTC", including):
            regions.setdefault(region, []).append((name, (city or name).replace("_", " ")))
    return list(regions.items())
