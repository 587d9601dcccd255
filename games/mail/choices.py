"""The numbered choices of a mail: a few good ways to go on, best first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.bots import steady
from games.engine.actions import Action, Discard, Draw, Take
from games.engine.cards import Card
from games.engine.table import Phase
from games.engine.view import View
from games.mail.tokens import mailto
from games.wording.cards import card_name
from games.wording.commands import as_command
from games.wording.plans import word_plan

MOST_LAYS = 4

Plan = tuple[Action, ...]  # draws that it leaves out come from the stock


def plans_for(view: View) -> list[Plan]:
    if view.turn is None:
        return []
    if view.turn.phase is Phase.DISCARD:
        return [(Discard(card),) for card in steady.ranked_discards(view)]
    plans: list[Plan] = []
    for lay in steady.ranked_lays(view)[:MOST_LAYS]:
        after = _after(view, lay)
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
    number: int
    label: str
    url: str
    # With a card to spare, the same choice can end the turn in one reply.
    whole_turn: str = ""
    whole_turn_label: str = ""
    whole_turn_url: str = ""


@dataclass(frozen=True)
class Choices:
    template: ClassVar[str] = "mail/blocks/choices.html"
    view: View
    plans: Sequence[Plan]
    names: Mapping[int, str]
    token: str

    def __iter__(self) -> Iterator[Choice]:
        for number, plan in enumerate(self.plans, start=1):
            label = str(capfirst(word_plan(self.view, plan, self.names)))
            url = mailto(self.token, str(number))
            if spare := spare_card(self.view, plan):
                command = f"{number}, {as_command([Discard(spare)])}"
                ending = _("… and discard %(card)s") % {"card": card_name(spare)}
                yield Choice(number, label, url, command, ending, mailto(self.token, command))
            else:
                yield Choice(number, label, url)

    def as_text(self) -> str:
        return "\n".join(f"  ({choice.number}) {choice.label}" for choice in self)


def spare_card(view: View, plan: Plan) -> Card | None:
    """Return the card to discard after `plan`, among those seen, unless the turn ends before."""
    after = _after(view, plan)
    if after.turn is None or not after.hand:
        return None
    return steady.ranked_discards(after)[0]


def _after(view: View, plan: Plan) -> View:
    for action in plan:
        view = view.after(action)
    return view
