"""The function that writes each kind of mail.

It runs at every attempt, in the recipient's language and time zone, and returns None if the event
no longer holds.
"""

from collections.abc import Callable

from games.mail.outbound.letter import Letter, Postponed
from games.mail.outbound.letters import (
    account,
    answer,
    draws,
    game,
    groups,
    lobby,
    moderation,
    talk,
)
from games.models import Delivery, EventKind

WRITERS: dict[str, Callable[[Delivery], Letter | Postponed | None]] = {
    EventKind.INVITED: lobby.invited,
    EventKind.DECLINED: lobby.declined,
    EventKind.CANCELLED: lobby.cancelled,
    EventKind.EXPIRED: lobby.expired,
    EventKind.UNREACHABLE: lobby.unreachable,
    EventKind.TURN: game.turn,
    EventKind.REMINDER: game.reminder,
    EventKind.DIGEST: game.digest,
    EventKind.TIMED_OUT: game.timed_out,
    EventKind.DRAW_PROPOSED: draws.proposed,
    EventKind.ENDED: game.ended,
    EventKind.GROUP_INVITED: groups.invited,
    EventKind.GROUP_CHANGED: groups.changed,
    EventKind.SEASON_ENDED: groups.season_ended,
    EventKind.CHAT: talk.chat,
    EventKind.ANSWER: answer.answer,
    EventKind.ACCOUNT: account.account,
    EventKind.WEBHOOK_OFF: account.webhook_off,
    EventKind.MODERATED: moderation.moderated,
    EventKind.REPORTED: moderation.reported,
    EventKind.ALERT: moderation.alert,
}
