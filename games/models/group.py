"""Groups, whose members are dealt game after game."""

import secrets
from typing import TYPE_CHECKING, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.ids import ID_LENGTH, new_id
from accounts.models import User
from games.engine.table import Rules
from games.models.seat import bot_choices

if TYPE_CHECKING:
    from games.models.addresses import Invitation

MAX_GROUP_NAME_LENGTH = 60
MAX_MEMBERS = 64
DEFAULT_TABLE_SIZE = 3


def new_link_key() -> str:
    return secrets.token_hex(16)


class GroupQuerySet(models.QuerySet["Group"]):
    def with_members(self) -> Self:
        members = Member.objects.select_related("player__guardian", "invitation")
        prefetch = models.Prefetch("members", members, to_attr="member_list")
        return self.select_related("organiser").prefetch_related(prefetch)

    def watched_by(self, player: User) -> Self:
        """The groups that the player or a ward of theirs organises or has joined."""
        joined = Member.objects.filter(status__in=Member.JOINED)
        joined = joined.filter(Q(player=player) | Q(player__guardian=player))
        organised = Q(organiser=player) | Q(organiser__in=player.wards.all())
        return self.filter(organised | Q(pk__in=joined.values("group")))


class Group(models.Model):
    """A group. Its standings are worked out from its games, each of which names its season."""

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("group", "waiting for the start")
        ACTIVE = "active", pgettext_lazy("group", "playing")
        RESTING = "resting", pgettext_lazy("group", "resting")
        PAUSED = "paused", pgettext_lazy("group", "paused")
        FINISHED = "finished", pgettext_lazy("group", "season finished")
        CLOSED = "closed", pgettext_lazy("group", "closed")

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(_("name"), max_length=MAX_GROUP_NAME_LENGTH)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    # Null only in a closed group, whose last person has been erased.
    organiser = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        related_name="organised_groups",
        verbose_name=_("organiser"),
    )
    # The game whose players chose to keep playing together.
    origin = models.OneToOneField(
        "games.Game", models.PROTECT, null=True, related_name="continued_by", editable=False
    )
    # Lets whoever holds it join. Empty while the link is switched off. Secret.
    link_key = models.CharField(max_length=32, blank=True, editable=False)

    table_size = models.PositiveSmallIntegerField(default=DEFAULT_TABLE_SIZE)
    rounds = models.PositiveSmallIntegerField(null=True)  # in a season; null for one without end
    round_days = models.PositiveSmallIntegerField(null=True)  # null: when the last round has ended

    # The terms of its games.
    rule_options = models.JSONField(default=dict)
    turn_seconds = models.PositiveIntegerField()
    weekend_zone = models.CharField(max_length=64, blank=True)
    public = models.BooleanField(default=False)

    season = models.PositiveIntegerField(_("season"), default=1)
    round = models.PositiveIntegerField(_("round"), default=0)  # the last one dealt in this season
    dealt_at = models.DateTimeField(null=True)
    season_ended_at = models.DateTimeField(null=True)  # of this season
    due_at = models.DateTimeField(null=True)  # when the job that deals rounds looks next

    # A digest of the organiser and their Idempotency-Key, and one of what they asked for.
    request_key = models.CharField(max_length=64, blank=True, editable=False)
    request_digest = models.CharField(max_length=64, blank=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    objects = GroupQuerySet.as_manager()

    class Meta:
        verbose_name = _("group")
        verbose_name_plural = _("groups")
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="group_due")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return Rules.from_json(self.rule_options)

    @property
    def is_closed(self) -> bool:
        return self.status == Group.Status.CLOSED

    @cached_property
    def member_list(self) -> list["Member"]:
        """Former members too, oldest first."""
        return list(self.members.select_related("player__guardian", "invitation"))

    @property
    def current_members(self) -> list["Member"]:
        """Those who have joined or are invited."""
        return [member for member in self.member_list if not member.is_gone]

    def member_of(self, player: User | None) -> "Member | None":
        own = (member for member in self.member_list if player and member.player_id == player.pk)
        return next(own, None)

    def is_organised_by(self, player: User | None) -> bool:
        return bool(player and self.organiser and player.speaks_for(self.organiser))


class Member(models.Model):
    """A player or a bot in a group, or an address that is invited to it.

    The row stays when its player leaves or is erased, so that past standings do too.
    """

    class Status(models.TextChoices):
        INVITED = "invited", pgettext_lazy("member", "invited")
        PLAYING = "playing", pgettext_lazy("member", "playing")
        SITTING_OUT = "sitting_out", pgettext_lazy("member", "sitting out")
        ABSENT = "absent", pgettext_lazy("member", "absent")  # the bot has kept their seat
        LEFT = "left", pgettext_lazy("member", "left")
        REMOVED = "removed", pgettext_lazy("member", "removed")

    JOINED = (Status.PLAYING, Status.SITTING_OUT, Status.ABSENT)

    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    player = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="memberships", db_index=False
    )
    bot = models.CharField(max_length=12, choices=bot_choices, blank=True)
    status = models.CharField(_("status"), max_length=11, choices=Status)
    invited_at = models.DateTimeField(null=True)
    joined_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [models.UniqueConstraint(fields=["player", "group"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.group_id}/{self.number}"

    @property
    def number(self) -> int:
        """From 1, in the order in which they were added. It never changes."""
        return self.group.member_list.index(self) + 1

    @property
    def has_joined(self) -> bool:
        return self.status in Member.JOINED

    @property
    def is_gone(self) -> bool:
        return self.status in (Member.Status.LEFT, Member.Status.REMOVED)

    @property
    def is_person(self) -> bool:
        return self.player is not None and not self.player.is_bot

    @property
    def current_invitation(self) -> "Invitation | None":
        """The invitation by which an address was asked to become this member."""
        return getattr(self, "invitation", None)
