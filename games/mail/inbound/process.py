"""The job that acts on stored replies, and sees to it that each gets one answer."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.mail.inbound.answers import Reason
from games.mail.inbound.handlers import Handler, InviteeHandler, PlayerHandler
from games.models import Delivery, Event, Game, InboundMail, Seat
from games.services.background import Job, process_due, wake
from games.services.playing.bots import play_turn
from games.services.seating import invitations

logger = logging.getLogger(__name__)

Outcome = InboundMail.Outcome

MAX_ATTEMPTS = 5
# Two machines must not answer each other for ever, and a stranger must not flood a player.
REFUSALS_ANSWERED_PER_DAY = 20
STRANGERS_REPORTED_PER_DAY = 3
REQUESTS_ANSWERED_PER_DAY = 50


def handle_due_replies() -> int:
    return process_due(InboundMail.objects.all(), _handle)


def _handle(mail_id: int) -> None:
    # Counted outside the transaction, so that a failure is counted too.
    InboundMail.objects.filter(pk=mail_id).update(attempts=F("attempts") + 1)
    with transaction.atomic():
        waiting = InboundMail.objects.select_for_update().filter(outcome=Outcome.WAITING)
        if (mail := waiting.filter(pk=mail_id).first()) is None:
            return
        answer = _act(mail)
        mail.passages, mail.due_at = [], None
        mail.save()
        if not (answer and answer.seat and _only_bots_follow(answer.seat)):
            return
        # Should this process die, the answer goes out after the lease all the same.
        _set_due(answer, timedelta(seconds=settings.MADN_LEASE_SECONDS))
    try:
        _let_bots_play(answer.seat)
    finally:
        _set_due(answer, timedelta())
        wake(Job.MAIL)


def _act(mail: InboundMail) -> Event | None:
    """Do what the mail says, set its outcome, and return the answer if one was queued."""
    if mail.attempts > MAX_ATTEMPTS:  # It must not hold up its game's clock for good.
        logger.error("Gave up on received mail %s", mail.pk)
        mail.outcome = Outcome.FAILED
        return _handler_for(mail).apologise().queue(mail)
    answer = _handler_for(mail).answer()
    if answer.refusal:
        mail.outcome, mail.reason = Outcome.REFUSED, answer.refusal.reason
    else:
        mail.outcome, mail.reason = Outcome.DONE, "" if answer.actions else Reason.NO_MOVE
    if not _has_had_enough(mail):
        return answer.queue(mail)
    if answer.refusal:
        mail.outcome = Outcome.UNANSWERED
    return None


def _handler_for(mail: InboundMail) -> Handler:
    token = mail.token
    assert token is not None
    player_id = token.player_id
    if player_id is None and (invitation := invitations.for_token(token)):
        assert invitation.seat is not None
        player_id = invitation.seat.owner_id  # set once the invitation has been accepted
    if player_id is None:
        return InviteeHandler(mail, token)
    # Players are locked before games, as everywhere.
    return PlayerHandler(mail, token, User.objects.locked().get(pk=player_id))


def _has_had_enough(mail: InboundMail) -> bool:
    """Only a move is always answered: the rules see to it that those come to an end."""
    assert mail.token is not None
    if not (mail.reason and settings.MADN_RATE_LIMITS):
        return False
    answered = InboundMail.objects.filter(
        outcome=mail.outcome, received_at__gt=timezone.now() - timedelta(days=1)
    )
    if mail.token.player_id:
        answered = answered.filter(player=mail.token.player_id)
    else:
        answered = answered.filter(token__address=mail.token.address)
    if mail.reason == Reason.WRONG_SENDER:
        return answered.filter(reason=mail.reason).count() >= STRANGERS_REPORTED_PER_DAY
    if mail.reason == Reason.NO_MOVE:
        return answered.filter(reason=mail.reason).count() >= REQUESTS_ANSWERED_PER_DAY
    return answered.exclude(reason=Reason.WRONG_SENDER).count() >= REFUSALS_ANSWERED_PER_DAY


def _only_bots_follow(seat: Seat) -> bool:
    """Whether a bot is on turn, and the next person to play is the one in `seat`."""
    game = Game.objects.get(pk=seat.game_id)
    people = [other for other in game.seat_list if other.place is None and not other.bot]
    is_active = game.status == Game.Status.ACTIVE
    return is_active and people == [seat] and game.turn_seat != seat.number


def _let_bots_play(seat: Seat) -> None:
    """The answer waits for this, and so is the next turn's mail too."""
    for _opponent in seat.game.seat_list:
        if _only_bots_follow(seat):
            play_turn(seat.game_id)


def _set_due(answer: Event, delay: timedelta) -> None:
    queued = Delivery.objects.filter(event=answer, channel=Delivery.Channel.MAIL)
    queued.filter(fate=Delivery.Fate.QUEUED).update(due_at=timezone.now() + delay)
