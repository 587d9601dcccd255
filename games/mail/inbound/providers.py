"""Mail providers' webhooks, by way of django-anymail. Included only where that is set up."""

from email import policy
from typing import Any

from anymail.signals import EventType, inbound, tracking
from django.dispatch import receiver
from django.urls import include, path

from games.mail.inbound.receive import note_bounce, receive
from games.mail.parsing.auto_replies import Kind, kind_of_failure
from games.mail.parsing.tokens import tokens_in
from games.models import Delivery

urlpatterns = [path("", include("anymail.urls"))]


@receiver(inbound)
def take_mail(event: Any, **kwargs: Any) -> None:
    if message := event.message:
        if message.envelope_sender in ("", "<>") and "Return-Path" not in message:
            message["Return-Path"] = "<>"
        raw = message.as_bytes(policy=policy.SMTPUTF8.clone(refold_source="none"))
        receive(raw, message.envelope_recipient or "")


@receiver(tracking)
def take_bounce(event: Any, **kwargs: Any) -> None:
    """Most providers replace our Message-ID; then it is the last mail to that address."""
    if event.event_type != EventType.BOUNCED or not event.recipient:
        return
    sent = Delivery.objects.filter(
        channel=Delivery.Channel.MAIL,
        address__iexact=event.recipient,
        fate__in=[Delivery.Fate.SENT, Delivery.Fate.BOUNCED],
    ).order_by("pk")
    named = sent.filter(key__in=tokens_in([str(event.message_id)]))
    if delivery := named.last() or sent.last():
        report = f"{event.description or ''}\nerror: {event.mta_response or ''}"
        note_bounce(delivery, kind_of_failure(report) or Kind.PERMANENT_BOUNCE)
