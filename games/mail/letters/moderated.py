"""A moderator's word to a player, and the call to the moderators about a new report."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.mail.blocks import Button, Note, Quote, Title
from games.mail.holding import own_seat
from games.mail.letter import Letter, writes
from games.mail.subjects import about
from games.models import Deed, Delivery, EventKind, Game, Seat
from games.services.identity.seat_links import seat_url
from games.services.moderation import rights
from games.wording.players import seat_name
from games.wording.times import word_duration, word_moment
from madn_server.links import absolute_url

# What must still be so for a deed's mail to be worth sending.
_STATUS = {Deed.PAUSE: Game.Status.PAUSED, Deed.RESUME: Game.Status.ACTIVE}
_SUSPENDED = {Deed.SUSPEND: True, Deed.LIFT: False, Deed.RUN_OUT: False}


@writes(EventKind.MODERATED)
def moderated(delivery: Delivery) -> Letter | None:
    event = delivery.event
    assert event.recipient is not None
    data, deed = event.data, Deed(event.data["deed"])
    reason: list[Any] = (
        [_("The moderator writes:"), Quote(data["reason"])] if "reason" in data else []
    )
    if event.seat is None:
        if _SUSPENDED.get(deed, event.recipient.is_suspended) != event.recipient.is_suspended:
            return None
        title, text = _about_the_account(deed, event.recipient, data)
        return Letter(title, [Title(title), text, *reason])

    seat = own_seat(delivery)
    if seat is None or _STATUS.get(deed, seat.game.status) != seat.game.status:
        return None
    title, text = _about_the_game(deed, seat, data)
    body: list[Any] = [Title(title), text, *reason]
    if number := data.get("moderator_seat"):
        name = seat_name(seat.game.seat(number))
        body.append(
            Note(_("The moderator sits in this game, in %(name)s’s seat.") % {"name": name})
        )
    if event.recipient.may_play:
        body.append(Button(_("Open the table"), seat_url(seat)))
    return Letter(about(seat, title), body)


@writes(EventKind.REPORTED)
def reported(delivery: Delivery) -> Letter | None:
    """Says no more than that there is a report: what was said stays on the server."""
    moderator = rights.moderators().filter(pk=delivery.event.recipient_id or 0).first()
    if moderator is None:
        return None
    waiting = rights.reports_for(moderator).filter(resolved_at=None)
    report = waiting.filter(pk=delivery.event.data["report"]).first()
    if report is None:
        return None
    title = _("Report: %(reason)s") % {"reason": report.get_reason_display()}
    url = absolute_url("admin:games_report_change", report.pk)
    text = _("A player has called for a moderator. Open reports in all: %(count)d.")
    return Letter(
        title, [Title(title), text % {"count": waiting.count()}, Button(_("Read the report"), url)]
    )


def _about_the_game(deed: Deed, seat: Seat, data: dict[str, Any]) -> tuple[str, str]:
    number = data.get("about_seat")
    facts = {
        "name": seat_name(seat.game.seat(number)) if number else "",
        "time": word_duration(int(data.get("seconds") or 0)),
    }
    title, text = {
        Deed.PAUSE: (
            _("Game paused"),
            _("A moderator has paused the game. Nobody can move, and the clock stands still."),
        ),
        Deed.RESUME: (_("The game goes on"), _("A moderator has ended the pause.")),
        Deed.EXTEND: (
            _("Deadline extended"),
            _("A moderator has given %(name)s more time for this turn: %(time)s."),
        ),
        Deed.RESEND: (
            _("Turn mail sent again"),
            _("A moderator has sent %(name)s the mail for this turn again."),
        ),
        Deed.SEAT_BOT: (_("A bot steps in"), _("For now, a bot plays in %(name)s’s seat.")),
        Deed.UNSEAT_BOT: (_("Seat given back"), _("A moderator has given %(name)s the seat back.")),
        Deed.ABORT: (
            _("Game aborted"),
            _("A moderator has ended the game. It has no result and is not rated."),
        ),
        Deed.HIDE: (
            _("Your message was hidden"),
            _("A moderator has hidden something that you wrote at this table."),
        ),
    }[deed]
    return title, text % facts


def _about_the_account(deed: Deed, player: User, data: dict[str, Any]) -> tuple[str, str]:
    if deed == Deed.SUSPEND:
        return _("Your account is suspended"), _suspension(data["until"])
    back = (_("You can play again"), _("Your suspension is over, and your seats are yours again."))
    title, text = {
        Deed.WARN: (
            _("A warning from the moderators"),
            _("Please take this to heart, %(name)s. Otherwise your account may be suspended."),
        ),
        Deed.RENAME: (
            _("Your name was changed"),
            _("You are now called %(name)s. You can choose another name in your settings."),
        ),
        Deed.HIDE: (
            _("Your message was hidden"),
            _("A moderator has hidden something that you wrote at a table that you have left."),
        ),
        Deed.LIFT: back,
        Deed.RUN_OUT: back,
        Deed.RESOLVE: (
            _("Your report was looked at"),
            _("Thank you for telling us, %(name)s. A moderator has dealt with your report."),
        ),
        Deed.RETRY: (
            _("A mail did not reach you"),
            _("A moderator has sent it again. You get it if what it says still holds."),
        ),
        Deed.APPOINT: (
            _("You are now a moderator"),
            _("Your desk is at %(desk)s, and you get a mail for every new report."),
        ),
        Deed.DISMISS: (_("You are no longer a moderator"), _("You can play on as before.")),
    }[deed]
    desk = absolute_url("admin:index")
    return title, text % {"name": player.name, "desk": desk}


def _suspension(until: str | None) -> str:
    if until is None:
        return _("A moderator has suspended your account for good. Bots finish your games.")
    return _("You cannot sign in or play until %(time)s. Until then, bots play for you.") % {
        "time": word_moment(datetime.fromisoformat(until))
    }
