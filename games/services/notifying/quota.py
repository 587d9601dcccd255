"""Keeping within `MADN_MAILS_PER_HOUR`, with the mail that matters most going first."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.models import DEADLINE_KINDS, EventKind, QuotaUse

WINDOW = timedelta(hours=1)

_URGENT = Q(event__kind__in=[EventKind.ACCOUNT, EventKind.ALERT])
_TURNS = Q(event__kind__in=[*DEADLINE_KINDS, EventKind.ANSWER])


class UsedUp(Exception):
    pass


def tiers() -> list[tuple[Q, int]]:
    """Return the kinds of mail in the order of sending, each with how much it must leave unused."""
    if not settings.MADN_MAILS_PER_HOUR:
        return [(Q(), 0)]
    tenth = settings.MADN_MAILS_PER_HOUR // 10
    return [(_URGENT, 0), (_TURNS, tenth), (~(_URGENT | _TURNS), 2 * tenth)]


def has_room(reserve: int) -> bool:
    return not settings.MADN_MAILS_PER_HOUR or _used() + reserve < settings.MADN_MAILS_PER_HOUR


def holds_mail_back() -> bool:
    return not has_room(reserve=tiers()[-1][1])


def take() -> QuotaUse | None:
    """Count a mail that is about to leave, or raise `UsedUp`."""
    if not settings.MADN_MAILS_PER_HOUR:
        return None
    use = QuotaUse.objects.create()  # before counting, so that racing workers see each other
    if _used() > settings.MADN_MAILS_PER_HOUR:
        use.delete()
        raise UsedUp
    return use


def give_back(use: QuotaUse | None) -> None:
    if use:
        use.delete()


def _used() -> int:
    return QuotaUse.objects.filter(at__gt=timezone.now() - WINDOW).count()
