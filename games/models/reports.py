from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.ids import ID_LENGTH, new_id
from accounts.models import User
from games.models.game import Game
from games.models.talk import Message

MAX_COMMENT_LENGTH = 1000


class Report(models.Model):
    """A player's call for a moderator."""

    class Subject(models.TextChoices):
        MESSAGE = "message", pgettext_lazy("table talk", "message")
        PLAYER = "player", _("player")
        GAME = "game", _("game")

    class Reason(models.TextChoices):
        UNKIND = "unkind", _("Mean or insulting")
        UNSAFE = "unsafe", _("Makes me uneasy, or asks for private things")
        SPAM = "spam", _("Advertising or spam")
        NAME = "name", _("A bad name")
        CHEATING = "cheating", _("Cheating or spoiling the game")
        OTHER = "other", _("Something else")

    public_id = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True, editable=False)
    subject = models.CharField(_("about"), max_length=7, choices=Subject)
    reason = models.CharField(_("reason"), max_length=8, choices=Reason)
    comment = models.TextField(_("comment"), blank=True)
    reporter = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="reports", verbose_name=_("reported by")
    )
    accused = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        related_name="reports_against",
        verbose_name=_("reported player"),
    )
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="reports")
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="reports")
    # Names and lines as they stood, so that renaming or erasing an account destroys no evidence:
    # {"players": [name], "lines": [{"author", "text", "at", "reported"}]}. Null once it expired.
    copy = models.JSONField(null=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)
    resolved_at = models.DateTimeField(_("resolved"), null=True)
    resolved_by = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", verbose_name=_("resolved by")
    )

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        indexes = [
            models.Index(fields=["created_at"], condition=Q(resolved_at=None), name="report_open")
        ]

    def __str__(self) -> str:
        return self.public_id

    @property
    def copy_kept_until(self) -> datetime:
        return self.created_at + timedelta(days=settings.MADN_KEEP_REPORT_DAYS)
