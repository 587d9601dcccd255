"""Telling a client's author that their webhook was switched off."""

from django.conf import settings
from django.utils.translation import gettext as _

from games.mail.blocks import Code, Title
from games.mail.letter import Letter, writes
from games.models import Delivery, EventKind, Webhook


@writes(EventKind.WEBHOOK_OFF)
def webhook_off(delivery: Delivery) -> Letter | None:
    webhook = Webhook.objects.filter(pk=delivery.event.data["webhook"], enabled=False).first()
    if webhook is None:
        return None
    subject = _("Your webhook was switched off")
    return Letter(
        subject,
        [
            Title(subject),
            _("It has kept failing, so we no longer post to it. Your feed still has every event."),
            _("Once your receiver works again, switch it back on with this request:"),
            Code(
                f'PATCH {settings.MADN_BASE_URL}/api/v1/webhooks/{webhook.pk}/ {{"enabled": true}}'
            ),
        ],
    )
