"""Telling a group's people what has become of it."""

from enum import StrEnum, auto
from typing import Any

from games.models import EventKind, Group
from games.services.notifying.outbox import notify


class Topic(StrEnum):
    """What an event of the kind `group_changed` is about."""

    READY = auto()  # the organiser can start
    RESTING = auto()
    HANDED_ON = auto()
    REMOVED = auto()
    RENAMED = auto()  # by a moderator
    CLOSED = auto()


def notify_group(group: Group, kind: EventKind, **data: Any) -> None:
    """Tell the organiser and all who have joined."""
    players = {group.organiser, *(each.player for each in group.member_list if each.has_joined)}
    for player in sorted(filter(None, players), key=lambda player: player.pk):
        notify(player, kind, group=group, **data)
