"""What a mail says, and who writes it for which kind of event."""

import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from importlib import import_module

from games.mail import letters
from games.mail.blocks import Block
from games.mail.board import Board
from games.models import Delivery, EventKind


@dataclass(frozen=True)
class Letter:
    """A mail's content, from which both its text and its HTML are made."""

    subject: str
    body: Sequence[str | Block | Board | None]  # a string is a paragraph; empty ones are left out
    question: str = ""  # what a reply of "yes" would agree to
    in_reply_to: str = ""  # the Message-ID of the mail that this one answers

    @property
    def boards(self) -> list[Board]:
        return [part for part in self.body if isinstance(part, Board)]


@dataclass(frozen=True)
class Postponed:
    until: datetime


# Runs at every attempt, in the recipient's language and time zone. None: it no longer holds.
Writer = Callable[[Delivery], Letter | Postponed | None]

_writers: dict[str, Writer] = {}


def writes(*kinds: EventKind) -> Callable[[Writer], Writer]:
    def register(writer: Writer) -> Writer:
        for kind in kinds:
            assert kind not in _writers, f"two writers for {kind}"
            _writers[kind] = writer
        return writer

    return register


def write(delivery: Delivery) -> Letter | Postponed | None:
    _import_letters()
    return _writers[delivery.event.kind](delivery)


@cache
def _import_letters() -> None:
    for module in pkgutil.iter_modules(letters.__path__, f"{letters.__name__}."):
        import_module(module.name)
