"""Time zones by their IANA names."""

from functools import cache
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"Factory", "localtime"})


def validate_time_zone(name: str) -> None:
    if name not in zone_names():
        raise ValidationError(
            _("This is no time zone. Give a name such as Europe/Berlin."), code="invalid_zone"
        )
