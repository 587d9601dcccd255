from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.models.game import Game
from games.models.outbox import ReplyToken


class InboundMail(models.Model):
    """A reply or a bounce with one of our tokens, or a player's fresh mail. No other is stored."""

    class Outcome(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("reply", "waiting")
        DONE = "done", pgettext_lazy("reply", "carried out")
        REFUSED = "refused", pgettext_lazy("reply", "refused")
        UNANSWERED = "unanswered", pgettext_lazy("reply", "refused without an answer")
        BOUNCE = "bounce", pgettext_lazy("reply", "bounce")
        FAILED = "failed", pgettext_lazy("reply", "failed")

    class Reason(models.TextChoices):
        """Coarse on purpose: the exact rule would tell a moderator who plays of the hand."""

        NO_MOVE = "no_move", _("asked for something other than a move")
        WRONG_SENDER = "wrong_sender", _("from an address that is not the player’s")
        MAY_NOT_PLAY = "may_not_play", _("the player is suspended or has lost the seat")
        NO_COMMAND = "no_command", _("no command found")
        UNCLEAR = "unclear", _("not understood, or open to two readings")
        STALE = "stale", _("answers an outdated mail")
        ILLEGAL = "illegal", _("against the rules")
        IMPOSSIBLE = "impossible", _("not possible at that moment")
        PERMANENT_BOUNCE = "permanent_bounce", _("permanent failure")
        TEMPORARY_BOUNCE = "temporary_bounce", _("temporary failure")
        MAILBOX_FULL = "mailbox_full", _("mailbox full")
        OUR_FAULT = "our_fault", _("refused through this server’s fault")

    # The same for every delivery of one mail, so that it acts once.
    fingerprint = models.CharField(max_length=64, unique=True, editable=False)
    token = models.ForeignKey(
        ReplyToken, models.CASCADE, null=True, related_name="replies", editable=False
    )
    player = models.ForeignKey(User, models.CASCADE, null=True, related_name="inbound_mail")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="inbound_mail")
    sender = models.CharField(_("sender"), max_length=254, blank=True)
    message_id = models.CharField(max_length=254, blank=True, editable=False)
    # What was typed. It may tell of the hand, and is wiped once the mail has been handled.
    passages = models.JSONField(default=list, editable=False)
    outcome = models.CharField(
        _("outcome"), max_length=10, choices=Outcome, default=Outcome.WAITING
    )
    reason = models.CharField(_("reason"), max_length=16, choices=Reason, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    received_at = models.DateTimeField(_("received"), default=timezone.now, db_index=True)
    due_at = models.DateTimeField(_("due"), null=True)  # null once it has been handled

    class Meta:
        verbose_name = _("received mail")
        verbose_name_plural = pgettext_lazy("plural", "received mail")
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="inbound_due")
        ]

    def __str__(self) -> str:
        return f"received mail {self.pk}"


class MailboxFolder(models.Model):
    """How far a polled folder has been read. Its own flags belong to the mailbox's owner."""

    key = models.CharField(primary_key=True, max_length=64)  # a digest of account and folder
    uid_validity = models.BigIntegerField(default=0)
    last_uid = models.BigIntegerField(default=0)
    # The mails up to there that could not be fetched: how often that failed, by UID.
    unfetched = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.key
