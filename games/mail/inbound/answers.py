"""What a reply is to be told, until `letters.answer` puts it above the table and sends it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from accounts.models import User
from games.engine.actions import Wish
from games.models import Event, EventKind, InboundMail, Seat
from games.services.notifying.outbox import tell

Reason = InboundMail.Reason


class Refuse(Exception):
    """The reply changes nothing. `options` are requests that would have worked."""

    def __init__(self, reason: Reason, why: str, options: Sequence[Sequence[Wish]] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.why = why
        self.options = options


@dataclass
class Answer:
    player: User | None
    seat: Seat | None
    address: str = ""  # empty for the player's usual one
    locale: dict[str, str] = field(default_factory=dict)  # of a reader who has no account
    notes: list[str] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)  # as logged
    question: str = ""
    wants_help: bool = False
    refusal: Refuse | None = None

    def queue(self, mail: InboundMail) -> Event:
        refusal = self.refusal
        return tell(
            self.player,
            EventKind.ANSWER,
            seat=self.seat,
            address=self.address,
            # A stranger's mail is in no thread of the player's.
            in_reply_to="" if mail.reason == Reason.WRONG_SENDER else mail.message_id,
            notes=self.notes,
            actions=self.actions,
            question=self.question,
            help=self.wants_help,
            refusal=refusal.why if refusal else "",
            options=[list(map(str, option)) for option in refusal.options] if refusal else [],
            **self.locale,
        )
