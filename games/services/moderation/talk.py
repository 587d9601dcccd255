"""Deeds about what players wrote: table talk and reports."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Deed, EventKind, Message, Report
from games.services.errors import Conflict, NotFound
from games.services.moderation import audit, rights
from games.services.notifying.outbox import tell


@transaction.atomic
def hide(moderator: User, message_id: int, reason: str) -> None:
    message = Message.objects.select_for_update(no_key=True).filter(pk=message_id).first()
    if message is None:
        raise NotFound(_("There is no such message."))
    game, author = message.game, message.author
    rights.check_in_game(moderator, Deed.HIDE, game)
    if message.hidden_at:
        raise Conflict(_("This message is hidden already."))
    message.hidden_at = timezone.now()
    message.save(update_fields=["hidden_at"])
    audit.record(moderator, Deed.HIDE, reason, player=author, game=game, message=message)
    tell(author, EventKind.MODERATED, seat=game.seat_of(author), deed=Deed.HIDE, reason=reason)


@transaction.atomic
def resolve(moderator: User, report_id: int, reason: str) -> None:
    """Close a report and answer whoever made it. The reported player hears nothing of it."""
    reports = rights.reports_for(moderator).select_for_update(no_key=True)
    report = reports.filter(pk=report_id).first()
    if report is None:
        raise NotFound(_("There is no such report."))
    rights.check_in_game(moderator, Deed.RESOLVE, report.game)
    if report.resolved_at:
        raise Conflict(_("This report is resolved already."))
    report.resolved_at, report.resolved_by = timezone.now(), moderator
    report.save(update_fields=["resolved_at", "resolved_by"])
    # Filed under the reporter: the reported player's data export must not give the report away.
    audit.record(
        moderator,
        Deed.RESOLVE,
        reason,
        player=report.reporter,
        game=report.game,
        report=report,
        also_names=report.accused,
    )
    if report.reporter:
        tell(report.reporter, EventKind.MODERATED, deed=Deed.RESOLVE, reason=reason)


def announce_report(report: Report) -> None:
    """Tell every moderator who may read a new report."""
    for moderator in rights.moderators():
        if rights.reports_for(moderator).filter(pk=report.pk).exists():
            tell(moderator, EventKind.REPORTED, report=report.pk)
