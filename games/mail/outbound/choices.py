"""The numbered choices of a mail: a few good ways to go on, best first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.bots import steady
from games.engine.actions import Action, Discard, Draw, Take
from games.engine.cards import Card, Cards
from games.engine.table import Phase
from games.engine.view import View
from games.mail.reply_tokens import mailto
from games.picture import Face
from games.wording.moves import as_command, plan_steps
from games.wording.names import card_name

MOST_LAYS = 3

Plan = tuple[Action, ...]  # draws that it leaves out come from the stock


def plans_for(view: View, most_lays: int = MOST_LAYS) -> list[Plan]:
    if view.turn is None:
        return []
    if view.turn.phase is Phase.DISCARD:
        return [(Discard(card),) for card in steady.ranked_discards(view)]
    best_use: dict[Cards, Plan] = {}
    for plan in steady.ranked_lays(view):
        best_use.setdefault(tuple(sorted(card for action in plan for card in action.cards)), plan)
    plans: list[Plan] = []
    for lay in list(best_use.values())[:most_lays]:
        after = view.after_all(lay)
        if after.turn and steady.wants_top_discard(after):
            plans.append((*lay, Take()))
        else:
            plans.append(lay)
    if not view.table.discard:
        return [*plans, (Draw(),)]
    if steady.wants_top_discard(view):
        return [*plans, (Take(),), (Draw(),)]
    return [*plans, (Draw(),)] if plans else [(Draw(),), (Take(),)]


@dataclass(frozen=True)
class Choice:
    token: str
    number: int
    faces: Sequence[Face]  # the cards that leave the hand
    steps: Sequence[str]
    spare: Card | None  # discarding it as well ends the turn in one reply

    @cached_property
    def url(self) -> str:
        return mailto(self.token, str(self.number))

    @cached_property
    def whole_turn(self) -> str:
        return f"{self.number}, {as_command([Discard(self.spare)])}" if self.spare else ""

    @property
    def whole_turn_url(self) -> str:
        return mailto(self.token, self.whole_turn)

    @property
    def whole_turn_label(self) -> str:
        return _("… and discard %(card)s") % {"card": card_name(self.spare)} if self.spare else ""

    def as_text(self) -> str:
        text = f"  ({self.number}) {capfirst(' – '.join(self.steps))}"
        in_one = _("in one reply: %(command)s") % {"command": self.whole_turn}
        return f"{text}\n      {in_one}" if self.spare else text


@dataclass(frozen=True)
class Choices:
    template: ClassVar[str] = "mail/elements/choices.html"
    view: View
    plans: Sequence[Plan]
    names: Mapping[int, str]
    token: str

    @cached_property
    def numbered(self) -> list[Choice]:
        return [self._choice(number, plan) for number, plan in enumerate(self.plans, start=1)]

    def _choice(self, number: int, plan: Plan) -> Choice:
        faces = [Face(card) for action in plan for card in action.cards]
        steps = plan_steps(self.view, plan, self.names)
        if not faces:
            steps.reverse()  # or every such choice would be headed "Lay nothing"
        return Choice(self.token, number, faces, steps, spare_card(self.view, plan))

    def as_text(self) -> str:
        return "\n".join(choice.as_text() for choice in self.numbered)


def spare_card(view: View, plan: Plan) -> Card | None:
    """Return the card to discard after `plan`, among those seen, unless the turn ends before."""
    after = view.after_all(plan)
    if after.turn is None or not after.hand:
        return None
    return steady.ranked_discards(after)[0]
