"""What follows when a mail that was sent comes back, as a bounce or through a webhook."""

import re

from django.utils.translation import gettext_noop

from games.mail.parsing.bounces import Failure
from games.mail.parsing.failures import Verdict, is_mailbox_full
from games.models import Delivery, InboundMail
from games.services import inbox
from games.services.notifying import addresses, deliveries
from games.services.timekeeping import outages
from games.tokens import TOKEN_PATTERN

Reason = InboundMail.Reason

# Translated for whoever looks.
_DETAILS = {
    Reason.PERMANENT_BOUNCE: gettext_noop("The receiving server refused the mail for good."),
    Reason.TEMPORARY_BOUNCE: gettext_noop("The receiving server reported a temporary problem."),
    Reason.MAILBOX_FULL: gettext_noop("The mailbox is full."),
}
_ANSWER = re.compile(r"\b[45]\d\d[ -].*")
_SECRET = re.compile(rf"{TOKEN_PATTERN}|key=\S*")


def take_bounce(
    delivery: Delivery, failure: Failure, fingerprint: str, sender: str, message_id: str
) -> bool:
    """Store a bounce and act on it, unless it has come before. Return whether it is new."""
    event, reason = delivery.event, _reason(failure)
    is_new = inbox.store(
        fingerprint,
        sender,
        message_id,
        player_id=event.recipient_id,
        game_id=event.game_id,
        outcome=InboundMail.Outcome.BOUNCE,
        reason=reason,
    )
    if not is_new:
        return False
    detail = _DETAILS.get(reason) or answer_in(failure)
    fault = Delivery.Fault.REFUSED if failure.verdict is Verdict.OURS else ""
    if failure.verdict is Verdict.GONE:
        addresses.bounced(delivery, detail)
    elif not failure.is_final:
        deliveries.note_trouble(delivery, detail)
    elif deliveries.send_again(delivery, detail, fault):
        outages.credit_mail_delay(delivery)
    return True


def answer_in(failure: Failure) -> str:
    """Return the server's answer, which the operator needs, without the secrets it may repeat."""
    answer = _ANSWER.search(failure.words)
    return _SECRET.sub("…", answer[0] if answer else failure.words)


def _reason(failure: Failure) -> Reason:
    if failure.verdict is Verdict.LATER:
        return Reason.MAILBOX_FULL if is_mailbox_full(failure.words) else Reason.TEMPORARY_BOUNCE
    return Reason.PERMANENT_BOUNCE if failure.verdict is Verdict.GONE else Reason.OUR_FAULT
