"""The way out that every mail offers."""

from django.utils.translation import gettext as _

from games.mail.blocks import Link
from games.mail.links import never_invite_url, unsubscribe_url
from games.models import Delivery, EventKind

_NO_SUBSCRIPTION = {EventKind.ACCOUNT, EventKind.MODERATED, EventKind.REPORTED}


def way_out(delivery: Delivery) -> Link | None:
    """Return the link that stops such mail, also with one click in the mail program."""
    event = delivery.event
    if event.kind in _NO_SUBSCRIPTION:
        return None
    if event.recipient:
        return Link(_("Get fewer of these mails, or none"), unsubscribe_url(event.recipient))
    return Link(_("Never invite me again"), never_invite_url(delivery.address))
