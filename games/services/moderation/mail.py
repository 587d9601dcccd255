"""Retrying a mail that failed, and switching mail to a bounced address on again."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import Conflict, NotFound
from accounts.models import User
from games.models import Delivery, EventKind, ModerationAction
from games.services.background import Job, wake
from games.services.moderation import audit, players, rights
from games.services.notifying import addresses
from games.services.notifying.outbox import notify


@transaction.atomic
def retry(moderator: User, delivery_id: int, reason: str) -> None:
    """Queue a mail anew. Like every mail, it goes out only if what it says still holds."""
    delivery = Delivery.objects.select_for_update(no_key=True).filter(pk=delivery_id).first()
    if delivery is None:
        raise NotFound(_("There is no such mail."))
    event = delivery.event
    rights.check_in_game(moderator, ModerationAction.RETRY, event.game)
    if not may_be_retried(delivery):
        raise Conflict(_("This mail cannot be retried."))
    if not addresses.destination(delivery):
        raise Conflict(_("This player has no address that takes mail."))
    delivery.fate, delivery.detail = Delivery.Fate.QUEUED, ""
    delivery.due_at, delivery.settled_at = timezone.now(), None
    delivery.failures, delivery.unconfirmed, delivery.failing_since, delivery.fault = 0, 0, None, ""
    delivery.save()
    wake(Job.MAIL)
    audit.record(
        moderator,
        ModerationAction.RETRY,
        reason,
        player=event.recipient,
        game=event.game,
        delivery=delivery,
    )
    if event.recipient:
        notify(event.recipient, EventKind.MODERATED, deed=ModerationAction.RETRY, reason=reason)


def may_be_retried(delivery: Delivery) -> bool:
    """Account mail is wiped once its fate is known: the player has to ask for it again."""
    return (
        delivery.channel == Delivery.Channel.MAIL
        and delivery.fate == Delivery.Fate.FAILED
        and delivery.event.kind != EventKind.ACCOUNT
    )


@transaction.atomic
def switch_on(moderator: User, player_id: int, reason: str) -> None:
    """Try the player's bounced addresses again, starting with the turns that wait."""
    player = players.lock_player(moderator, ModerationAction.MAIL_ON, player_id)
    bounces = list(addresses.bounces_of(player))
    if not bounces:
        raise Conflict(_("None of this player’s addresses has bounced."))
    for bounce in bounces:
        addresses.reachable_again(bounce.address)
    players.announce(moderator, ModerationAction.MAIL_ON, player, reason)


def may_be_switched_on(player: User) -> bool:
    return addresses.bounces_of(player).exists()
