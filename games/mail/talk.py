"""The table talk that rides along in a board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from django.utils.translation import gettext as _

from games.mail.blocks import Block, Heading, SmallPrint
from games.models import Message, Seat
from games.services.social.talk import lines_for_mail


@dataclass(frozen=True)
class Talk:
    template: ClassVar[str] = "mail/blocks/talk.html"
    lines: Sequence[Message]

    def as_text(self) -> str:
        return "\n".join(f"  | {line.author.name}: {line.text}" for line in self.lines)


def table_talk(seat: Seat) -> Iterator[Block]:
    if lines := lines_for_mail(seat):
        yield Heading(_("Table talk"))
        yield Talk(lines)
        yield SmallPrint(
            _(
                "To answer, start a line of your reply with “say:”. "
                "At the table you can report a message or block its writer."
            )
        )
