"""Sending the outbox's mail. Each is written only now, so it shows the game as it stands."""

import logging
from contextlib import closing
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext_noop

from accounts.models import User
from games.mail.outbound.compose import compose
from games.mail.outbound.letter import Letter, Postponed
from games.mail.outbound.letters import WRITERS
from games.mail.outbound.smtp import Connection, NoSuchRecipient, TemporaryFailure
from games.mail.reply_tokens import token_meanings
from games.models import Delivery, Event, EventKind, Game, Mailing
from games.services.background import process_due
from games.services.notifying import addresses, deliveries
from games.services.timekeeping import outages

logger = logging.getLogger(__name__)

# Stored in English, and translated for whoever looks at them.
NO_MAIL_SERVER = gettext_noop("This server is not set up to send mail.")
NO_ADDRESS = gettext_noop("There is no confirmed address that takes mail.")
NOT_WRITTEN = gettext_noop("Something went wrong on our side.")


def send_due_mail() -> int:
    with closing(Connection()) as connection:
        mails = Delivery.objects.filter(channel=Delivery.Channel.MAIL)
        return process_due(mails, partial(_deliver, connection))


def _deliver(connection: Connection, delivery_id: int) -> None:
    delivery = _load(delivery_id)
    if delivery is None:
        return
    event = delivery.event
    if delivery.failing_since:
        # Credit the wait so far, up to now and not to the lease's end: the mail names a deadline.
        delivery.due_at = None
        outages.credit_mail_delay(delivery)
    language, zone = _locale(event)
    try:
        with translation.override(language), timezone.override(zone):
            _attempt(connection, delivery)
    except TemporaryFailure as why:
        logger.warning("Mail %s was not taken: %s", delivery.pk, why)
        deliveries.retry_later(delivery, str(why))
    except NoSuchRecipient as why:
        addresses.bounced(delivery, str(why))
    except Exception:
        logger.exception("Mail %s could not be written", delivery.pk)
        deliveries.retry_later(delivery, NOT_WRITTEN)
    if delivery.failing_since:
        with transaction.atomic():
            outages.credit_mail_delay(delivery)
    if event.kind == EventKind.ACCOUNT and delivery.settled_at:
        deliveries.wipe_data(event)  # it may hold a sign-in code


def _load(delivery_id: int) -> Delivery | None:
    """Return the delivery, if it is still queued, with the reader, seat and game of its event."""
    queued = Delivery.objects.filter(fate=Delivery.Fate.QUEUED).select_related("event")
    delivery = queued.filter(pk=delivery_id).first()
    if delivery is None:
        return None
    event = delivery.event
    if event.game_id and event.seat_id and (game := Game.load(event.game_id)):
        [seat] = [seat for seat in game.seat_list if seat.pk == event.seat_id]
        event.game, event.seat = game, seat
        if seat.owner_id == event.recipient_id:
            event.recipient = seat.owner
    return delivery


def _attempt(connection: Connection, delivery: Delivery) -> None:
    if not settings.MADN_SENDS_MAIL:
        deliveries.settle(delivery, Delivery.Fate.FAILED, NO_MAIL_SERVER)
        return
    letter = WRITERS[delivery.event.kind](delivery)
    if isinstance(letter, Postponed):
        deliveries.postpone(delivery, letter.until)
    elif letter is None or not _is_for_recipient(letter, delivery.event):
        deliveries.settle(delivery, Delivery.Fate.SUPERSEDED)
    elif address := addresses.destination(delivery):
        delivery.address = address
        _send(connection, delivery, letter)
    else:
        deliveries.settle(delivery, Delivery.Fate.FAILED, NO_ADDRESS)


def _send(connection: Connection, delivery: Delivery, letter: Letter) -> None:
    connection.connect()
    if deliveries.record_tokens(delivery, token_meanings(delivery, letter)):
        connection.send(compose(delivery, letter))
        deliveries.settle(delivery, Delivery.Fate.SENT)


def _is_for_recipient(letter: Letter, event: Event) -> bool:
    """While a mail waits, its reader may unsubscribe and its seat may change hands."""
    player = event.recipient
    wants_none = player and (player.mail_mode == User.MailMode.NONE or not player.is_active)
    if wants_none and event.policy.mail is not Mailing.ALWAYS:
        return False
    return all(board.seat.owner_id == event.recipient_id for board in letter.boards)


def _locale(event: Event) -> tuple[str, str]:
    if player := event.recipient:
        return player.language, player.time_zone
    return (
        event.data.get("language", settings.LANGUAGE_CODE),
        event.data.get("time_zone", settings.TIME_ZONE),
    )
