"""What a mail says: its body, and a subject that stays the same in a game, for threading."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from games.mail.outbound.board import Board
from games.mail.outbound.elements import Element
from games.models import Seat
from games.wording.names import all_of, seat_name

REPLY_PREFIX = "Re: "  # which such programs skip, in any language


@dataclass(frozen=True)
class Letter:
    """A mail's content, from which both its text and its HTML are made."""

    subject: str
    body: Sequence[str | Element | Board | None]  # a string is a paragraph; empty ones are left out
    question: str = ""  # what a reply of "yes" would agree to
    in_reply_to: str = ""  # the Message-ID of the mail that this one answers

    @property
    def boards(self) -> list[Board]:
        return [part for part in self.body if isinstance(part, Board)]


@dataclass(frozen=True)
class Postponed:
    until: datetime


def game_title(seat: Seat) -> str:
    """Return "game with Ben and Lena (k3v9)", which tells the seat's game from its owner's rest."""
    others = all_of(seat_name(other) for other in seat.game.seat_list if other != seat)
    return _("game with %(names)s (%(id)s)") % {"names": others, "id": seat.game_id[:4]}


def about(seat: Seat, news: str) -> str:
    return f"{news} – {game_title(seat)}"


def turn_subject(seat: Seat) -> str:
    return about(seat, _("Your turn"))


def result_subject(seat: Seat) -> str:
    return about(seat, _("Result"))


def for_ward(name: str, subject: str) -> str:
    """Tell a guardian whose mail this is."""
    prefix = REPLY_PREFIX if subject.startswith(REPLY_PREFIX) else ""
    return f"{prefix}{name}: {subject.removeprefix(prefix)}"
