"""To whom a token was sent. Only they may use it, and only they hear what came of it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.mail.inbound.answers import Answer, Reason, Refuse
from games.mail.inbound.wording import word_doubt
from games.mail.reading.commands import Command
from games.mail.reading.doubts import Unclear
from games.mail.reading.message import same_mailbox
from games.mail.reading.reply import read_commands
from games.models import InboundMail, ReplyToken, Seat
from games.services.errors import Refused
from games.wording.players import seat_names


class Reader(ABC):
    def __init__(self, mail: InboundMail, token: ReplyToken, own_addresses: list[str]) -> None:
        self.mail, self.token = mail, token
        self.sender = next((own for own in own_addresses if same_mailbox(own, mail.sender)), "")
        self.language, self.time_zone = settings.LANGUAGE_CODE, settings.TIME_ZONE

    def answer(self) -> Answer:
        """Act on the mail, in its reader's language."""
        with translation.override(self.language), timezone.override(self.time_zone):
            return self.act()

    @abstractmethod
    def act(self) -> Answer: ...

    @abstractmethod
    def blank_answer(self) -> Answer: ...

    def apologise(self) -> Answer:
        with translation.override(self.language):
            answer = self.blank_answer()
            answer.seat = None  # The fault may lie in the game.
            answer.refusal = Refuse(Reason.IMPOSSIBLE, _("Something went wrong on our side."))
            return answer

    def commands(self, seat: Seat | None) -> list[Command]:
        try:
            passages = [tuple(passage) for passage in self.mail.passages]
            return read_commands(passages, seat_names(seat.game) if seat else {})
        except Unclear as unclear:
            raise Refuse(Reason.UNCLEAR, word_doubt(unclear)) from None


@contextmanager
def refusing(answer: Answer) -> Iterator[None]:
    """Turn a refusal in the block into the answer, and undo whatever the block has done."""
    seat, notes = answer.seat, list(answer.notes)
    try:
        with transaction.atomic():
            yield
    except Refuse as refusal:
        answer.refusal = refusal
    except Refused as refused:
        answer.refusal = Refuse(Reason.IMPOSSIBLE, refused.detail)
    if answer.refusal:
        answer.seat, answer.notes, answer.actions, answer.question = seat, notes, [], ""
