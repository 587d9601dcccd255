"""Calling a moderator, with a copy of what they should look at."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import MAX_COMMENT_LENGTH, Game, Message, Report, Seat
from games.services.errors import Invalid, OverQuota
from games.services.identity.credentials import lock_account
from games.services.moderation.talk import announce_report
from games.services.rates import Rate
from games.services.social import talk
from games.wording.players import seat_name

RATE = Rate("reports", limit=10, seconds=3600)
LINES_COPIED = 50


@dataclass(frozen=True)
class Complaint:
    reporter: User
    reason: Report.Reason
    comment: str = ""


def report_message(complaint: Complaint, message: Message) -> Report:
    """Report a line that the reporter may read. The copy has the lines before it, too."""
    return _file(
        complaint,
        _copy([message.author.name], message.game.messages.filter(pk__lte=message.pk), message),
        subject=Report.Subject.MESSAGE,
        accused=message.author,
        game=message.game,
        message=message,
    )


def report_player(complaint: Complaint, accused: User) -> Report:
    """The copy has the player's name, and what they last wrote at the reporter's tables."""
    tables = complaint.reporter.seats.filter(status=Seat.Status.TAKEN).values("game")
    copy = _copy([accused.name], accused.messages.filter(game__in=tables))
    return _file(complaint, copy, subject=Report.Subject.PLAYER, accused=accused)


def report_game(complaint: Complaint, game: Game) -> Report:
    """Report a game that the reporter may see. A spectator cannot have its talk disclosed."""
    is_seated = talk.takes_part(game, complaint.reporter)
    messages = game.messages.all() if is_seated else Message.objects.none()
    copy = _copy([seat_name(seat) for seat in game.seat_list], messages)
    return _file(complaint, copy, subject=Report.Subject.GAME, game=game)


def forget_old_copies() -> int:
    """Wipe what old reports quote and what their reporters wrote. That there was one remains."""
    cutoff = timezone.now() - timedelta(days=settings.MADN_KEEP_REPORT_DAYS)
    old = Report.objects.filter(created_at__lte=cutoff, copy__isnull=False)
    return old.update(copy=None, comment="")


@transaction.atomic
def _file(complaint: Complaint, copy: dict[str, Any], **about: Any) -> Report:
    reporter, comment = complaint.reporter, talk.one_line(complaint.comment)
    if about.get("accused") == reporter:
        raise Invalid(_("You cannot report yourself."))
    if len(comment) > MAX_COMMENT_LENGTH:
        raise Invalid(
            _("A comment has at most %(count)d characters.") % {"count": MAX_COMMENT_LENGTH}
        )
    lock_account(reporter)  # so that the two requests of a double click take turns
    fields = {"reason": complaint.reason, "comment": comment, **about}
    for earlier in reporter.reports.filter(resolved_at=None, **fields):
        if earlier.copy == copy:
            return earlier
    if wait := RATE.count(reporter.pk):
        raise OverQuota(_("You have sent many reports. The moderators will read them."), wait)
    report = reporter.reports.create(copy=copy, **fields)
    announce_report(report)
    return report


def _copy(
    names: list[str], messages: QuerySet[Message], reported: Message | None = None
) -> dict[str, Any]:
    latest = list(messages.select_related("author").order_by("-pk")[:LINES_COPIED])
    lines = [
        {
            "author": message.author.name,
            "text": message.text,
            "at": message.created_at.isoformat(timespec="seconds"),
            "reported": message == reported,
        }
        for message in reversed(latest)
    ]
    return {"players": names, "lines": lines}
