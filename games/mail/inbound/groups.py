"""Doing what a reply asks of a group. Each request returns a note for the answer."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.mail.inbound.answers import Reason, ReplyError
from games.models import Group, Member, ReplyToken
from games.services.groups import access, members, organising


@dataclass(frozen=True)
class GroupRequests:
    player: User
    group_id: str | None  # of the mail that is answered, or of its game

    @classmethod
    def of(cls, token: ReplyToken, player: User) -> "GroupRequests":
        return cls(player, token.group_id or (token.seat.game.group_id if token.seat else None))

    def find(self) -> Group | None:
        """Return the mail's group, or else the player's only one."""
        groups = access.groups_of(self.player).with_members()
        if self.group_id:
            return groups.filter(pk=self.group_id).first()
        own = list(groups.filter(pk__in=self._joined().values("group"))[:2])
        return own[0] if len(own) == 1 else None

    def group(self) -> Group:
        if group := self.find():
            return group
        if self.group_id or not self._joined().exists():
            raise ReplyError(Reason.IMPOSSIBLE, _("You do not play in this group."))
        why = _("We cannot tell which group you mean. Reply to a mail of that group.")
        raise ReplyError(Reason.UNCLEAR, why)

    def member(self) -> Member | None:
        """Return the player's place in the mail's group, be it past or only offered."""
        group = Group.objects.filter(pk=self.group_id).first() if self.group_id else None
        return access.own_member(group, self.player) if group else None

    def is_invited(self) -> bool:
        member = self.member()
        return member is not None and members.is_invited(member, also_declined=True)

    def is_member(self) -> bool:
        group = self.find()
        member = group and not group.is_closed and group.member_of(self.player)
        return bool(member and member.has_joined)

    def may_start(self) -> bool:
        group = self.find()
        return bool(group and group.is_organised_by(self.player) and organising.may_start(group))

    def missed(self, *, has_other_absence: bool = False) -> list[str]:
        """Return the groups that "back" is about: the mail's, or all that go on without them.

        Who comes back from something else keeps sitting out where they chose to.
        """
        away = self._joined().exclude(status=Member.Status.PLAYING)
        if self.group_id:
            away = away.filter(group=self.group_id)
        elif has_other_absence:
            away = away.filter(status=Member.Status.ABSENT)
        return list(away.order_by("group").values_list("group", flat=True))

    def answer_invitation(self, *, yes: bool) -> str:
        assert self.group_id is not None
        if yes:
            members.join(self.group_id, self.player)
            return _("You are in. Have fun!")
        members.leave(self.group_id, self.player)
        return _("You have declined the invitation.")

    def sit_out(self) -> str:
        group = members.sit_out(self.group().pk, self.player)
        return _("You sit out the coming rounds of “%(group)s”.") % {"group": group}

    def come_back(self, group_id: str) -> str:
        group = members.come_back(group_id, self.player)
        return _("Welcome back! You play in “%(group)s” again.") % {"group": group}

    def leave(self) -> str:
        group = member.group if (member := self.member()) else self.group()
        members.leave(group.pk, self.player)
        return _("You have left “%(group)s”.") % {"group": group}

    def start(self) -> str:
        group = organising.start(self.group().pk, self.player)
        return _("“%(group)s” is under way.") % {"group": group}

    def _joined(self) -> QuerySet[Member]:
        joined = self.player.memberships.filter(status__in=Member.JOINED)
        return joined.exclude(group__status=Group.Status.CLOSED)
