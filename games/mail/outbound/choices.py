"""The numbered choices of a mail, and how to answer them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.bots import steady
from games.engine.actions import Block, Discard, Lay
from games.engine.cards import Card
from games.engine.table import Phase
from games.engine.view import View
from games.mail.outbound.elements import Code, Element, Replies, SmallPrint
from games.mail.outbound.plans import Plan, spare_card
from games.mail.reply_tokens import mailto
from games.picture import Face
from games.wording.moves import plan_steps
from games.wording.names import card_name


@dataclass(frozen=True)
class Choice:
    token: str
    number: int
    faces: Sequence[Face]  # the cards that the first step is about
    steps: Sequence[str]
    spare: Card | None  # discarding it as well ends the turn in one reply
    is_tip: bool

    @cached_property
    def url(self) -> str:
        return mailto(self.token, str(self.number))

    @cached_property
    def whole_turn(self) -> str:
        if self.spare is None:
            return ""
        discard = pgettext("command", "discard %(cards)s") % {"cards": card_name(self.spare)}
        return f"{self.number}, {discard}"

    @property
    def whole_turn_url(self) -> str:
        return mailto(self.token, self.whole_turn)

    @property
    def whole_turn_label(self) -> str:
        return _("… and discard %(card)s") % {"card": card_name(self.spare)} if self.spare else ""

    @property
    def tip(self) -> str:
        return _("our tip") if self.is_tip else ""

    def as_text(self) -> str:
        text = f"  ({self.number}) {capfirst(' – '.join(self.steps))}"
        if self.is_tip:
            return f"{text} ({self.tip})"
        in_one = _("in one reply: %(command)s") % {"command": self.whole_turn}
        return f"{text}\n      {in_one}" if self.spare else text


@dataclass(frozen=True)
class Choices:
    template: ClassVar[str] = "mail/elements/choices.html"
    view: View
    plans: Sequence[Plan]
    names: Mapping[int, str]
    token: str

    @property
    def are_discards(self) -> bool:
        return self.view.turn is not None and self.view.turn.phase is Phase.DISCARD

    @cached_property
    def numbered(self) -> list[Choice]:
        tip = (Discard(steady.ranked_discards(self.view)[0]),) if self.are_discards else None
        return [
            self._choice(number, plan, is_tip=plan == tip)
            for number, plan in enumerate(self.plans, start=1)
        ]

    def _choice(self, number: int, plan: Plan, *, is_tip: bool) -> Choice:
        shown = Discard if self.are_discards else Lay
        as_worded = sorted(plan, key=lambda wish: isinstance(wish, Block))
        faces = [Face(card) for wish in as_worded if isinstance(wish, shown) for card in wish.cards]
        steps = plan_steps(self.view, plan, self.names)
        if steps[0] == _("lay nothing"):
            steps.reverse()  # or every such choice would have the same heading
        return Choice(self.token, number, faces, steps, spare_card(self.view, plan), is_tip)

    def as_text(self) -> str:
        return "\n".join(choice.as_text() for choice in self.numbered)

    def advice(self, *, whole_turns: bool) -> Iterator[Element]:
        """Yield what else a reply can do than name a number."""
        if whole_turns:
            if not self.are_discards:
                yield SmallPrint(ways_to_vary_a_whole_turn())
        elif self.are_discards:
            meaning = _("From now on, one reply plays your whole turn, discard included.")
            yield Replies(self.token, {pgettext("command", "whole turns"): meaning})
        elif example := next((each.whole_turn for each in self.numbered if each.spare), ""):
            yield SmallPrint(
                _(
                    "You then see the cards you drew, and pick one to discard. "
                    "Or add the discard now, and your turn is done in one reply:"
                )
            )
            yield Code(example)


def ways_to_vary_a_whole_turn() -> str:
    return _("“2, discard green 5” picks another discard. “2, show” shows your new cards first.")
