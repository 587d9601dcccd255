"""The answer that a reply gets, collected while it is handled. `letters.answer` writes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine.actions import Wish
from games.mail.parsing.errors import Doubt, Unclear
from games.models import Event, EventKind, InboundMail, Seat
from games.services.notifying.outbox import notify
from games.wording.names import card_name

Reason = InboundMail.Reason

_QUOTED_CHARS = 80
_SENTENCES = {
    Doubt.NOT_UNDERSTOOD: _(
        "We did not understand “%(text)s”, and would rather ask than play the wrong card."
    ),
    Doubt.BELOW_OTHER_TEXT: _(
        "“%(text)s” stands below other text, where we no longer read. "
        "Write your whole move at the very top."
    ),
    Doubt.NO_VERB: _("You named a card, but not what to do with it."),
    Doubt.SEVERAL_FIT: _("That fits more than one move."),
    Doubt.NOTHING_FITS: _("No move of that kind is possible with your cards now."),
    Doubt.LAY_OR_DISCARD: _(
        "“Ablegen” can mean to lay a card or to discard it, and you could do both."
    ),
    Doubt.GREEN_OR_YELLOW: _("G can stand for Grün or for Gelb here. Please write the colour out."),
    Doubt.YELLOW_MEANT: _("G stands for green, which does not work here. Yellow would."),
    Doubt.NOT_ON_TOP: _(
        "You can only take the top card of the discard pile, and that is %(card)s."
    ),
    Doubt.NO_SUCH_CHOICE: _("That mail had no choice with this number."),
    Doubt.MORE_THAN_A_CHOICE: _(
        "A number stands for a whole lay. Send one number, with a discard if you like, "
        "or write the whole move in words."
    ),
    Doubt.MORE_THAN_A_TURN: _(
        "That is more than one turn. First lay, then draw, and last of all discard one card."
    ),
}


class ReplyError(Exception):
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
    locale: dict[str, Any] = field(default_factory=dict)  # of a reader who has no account
    notes: list[str] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)  # as logged
    question: str = ""
    offered_address: str = ""  # which the question is about
    wants_help: bool = False
    wants_status: bool = False
    refusal: ReplyError | None = None

    def queue(self, mail: InboundMail) -> Event:
        refusal = self.refusal
        return notify(
            self.player,
            EventKind.ANSWER,
            seat=self.seat,
            address=self.address,
            # A stranger's mail is in no thread of the player's.
            in_reply_to="" if mail.reason == Reason.WRONG_SENDER else mail.message_id,
            notes=self.notes,
            actions=self.actions,
            question=self.question,
            offered_address=self.offered_address,
            help=self.wants_help,
            status=self.wants_status,
            refusal=refusal.why if refusal else "",
            options=[list(map(str, option)) for option in refusal.options] if refusal else [],
            **self.locale,
        )


def word_doubt(unclear: Unclear) -> str:
    return _SENTENCES[unclear.doubt] % {
        "text": Truncator(unclear.text).chars(_QUOTED_CHARS),
        "card": unclear.card and card_name(unclear.card),
    }
