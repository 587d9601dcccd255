"""What follows when a mail of ours comes back."""

from django.utils.translation import gettext_noop

from games.mail.parsing.auto_replies import Kind
from games.models import Delivery
from games.services.notifying import addresses

# Fixed words, since a mail server's own may repeat the token. Translated for whoever looks.
_DETAILS = {
    Kind.PERMANENT_BOUNCE: gettext_noop("The receiving server refused the mail for good."),
    Kind.TEMPORARY_BOUNCE: gettext_noop("The receiving server reported a temporary problem."),
    Kind.MAILBOX_FULL: gettext_noop("The mailbox is full."),
}


def note_bounce(delivery: Delivery, kind: Kind) -> None:
    """Only a permanent failure stops mail to the address."""
    if kind is Kind.PERMANENT_BOUNCE:
        addresses.bounced(delivery, _DETAILS[kind])
    elif kind.is_bounce:
        sent = Delivery.objects.filter(pk=delivery.pk, fate=Delivery.Fate.SENT)
        sent.update(detail=_DETAILS[kind])
