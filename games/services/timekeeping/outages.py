"""Crediting the server's own outages and mail delays to the players' clocks."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models import Delivery, Game, Heartbeat, Pause
from games.services.background import Job, wake
from games.services.playing.progress import reschedule_all

_REASONS = {Heartbeat.Part.SWEEP: Pause.Reason.OUTAGE, Heartbeat.Part.MAILBOX: Pause.Reason.MAILBOX}


@transaction.atomic
def beat(part: Heartbeat.Part, at: datetime) -> None:
    """Note that `part` worked at that moment, and credit a long gap before it."""
    last, _ = Heartbeat.objects.select_for_update().get_or_create(part=part, defaults={"at": at})
    if at <= last.at:
        return
    if at - last.at > timedelta(seconds=settings.MADN_OUTAGE_SECONDS):
        Pause.objects.create(reason=_REASONS[part], starts_at=last.at, ends_at=at)
        # Every deadline has moved. The sweep works them out one by one, before it judges any.
        running = Game.objects.filter(status=Game.Status.ACTIVE, due_at__gt=at)
        # Locked in the order of their keys, as by all who change several games.
        list(running.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        running.update(due_at=at)
        wake(Job.CLOCKS)
    last.at = at
    last.save()


def mailbox_read_until() -> datetime:
    """Return the moment up to which every reply has been fetched."""
    now = timezone.now()
    if not settings.MADN_IMAP_URL:
        return now
    return Heartbeat.objects.get_or_create(part=Heartbeat.Part.MAILBOX, defaults={"at": now})[0].at


def credit_mail_delay(delivery: Delivery) -> None:
    """Stop the recipient's clock while the mail server will not take their turn mail.

    Call it after every attempt at a delivery that has failed at least once.
    """
    event = delivery.event
    if not (event.policy.announces_deadline and delivery.failing_since and event.recipient):
        return
    games = Game.objects.on_turn_of(event.recipient)
    if event.game_id:
        games = games.filter(pk=event.game_id, turn_number=event.turn)
    if games.exists():
        Pause.objects.update_or_create(
            reason=Pause.Reason.MAIL,
            player=event.recipient,
            game_id=event.game_id,
            starts_at=delivery.failing_since,
            defaults={"ends_at": delivery.due_at or timezone.now()},
        )
        reschedule_all(games)
