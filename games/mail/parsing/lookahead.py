"""Going through the steps of a reply on the sender's view, where drawn cards stay unseen."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from games.engine.actions import AutoDiscard, Discard, Draw, Lay, Take, Wish
from games.engine.refusals import IllegalAction
from games.engine.rules import single_lays
from games.engine.table import Phase
from games.engine.view import View
from games.mail.parsing import fitting
from games.mail.parsing.commands import (
    Autoplay,
    BareCard,
    BlockRow,
    Choice,
    DiscardCard,
    DrawCard,
    FreeRow,
    Mention,
    PlayCard,
    Step,
    TakeCard,
)
from games.mail.parsing.errors import Doubt, Unclear

Choices = Sequence[Sequence[Wish]]


@dataclass(frozen=True, slots=True)
class Plan:
    wishes: tuple[Wish, ...]
    autoplay: bool = False  # the server plays whatever is left of the turn after `wishes`


@dataclass(slots=True)
class LookAhead:
    view: View
    choices: Choices
    wishes: list[Wish] = field(default_factory=list)

    def plan(self, steps: Sequence[Step]) -> Plan:
        _check_shape(steps, self.choices)
        rest = list(steps)
        try:
            # Whoever completes a row neither draws nor discards, even if they offered to.
            while rest and (self.view.turn or not self.wishes):
                step = rest.pop(0)
                if isinstance(step, Autoplay):
                    fitting.check(self.view, AutoDiscard() if self.must_discard else Draw())
                    return Plan(tuple(self.wishes), autoplay=True)
                self.follow(step, rest)
        except Unclear as unclear:
            unclear.options = [(*self.wishes, *option) for option in unclear.options]
            raise
        if rest and isinstance(self.wishes[-1], Discard):
            raise Unclear(Doubt.MORE_THAN_A_TURN)
        self.draw_the_rest()
        return Plan(tuple(self.wishes))

    @property
    def must_discard(self) -> bool:
        return self.view.turn is not None and self.view.turn.phase is Phase.DISCARD

    def follow(self, step: Step, rest: list[Step]) -> None:
        match step:
            case PlayCard():
                self.play(step, rest)
            case BlockRow():
                self.do(fitting.fit_block(self.view, step))
            case FreeRow():
                self.do(fitting.fit_free(self.view, step))
            case DrawCard():
                self.do(Draw())
            case TakeCard(card):
                top = self.view.table.top_discard
                if self.view.turn and top and top not in card.cards:
                    raise Unclear(Doubt.NOT_ON_TOP, card=top)
                self.do(Take())
            case DiscardCard(card, may_mean_lay):
                if card and may_mean_lay and (lays := self.lays_of(card)):
                    raise Unclear(Doubt.LAY_OR_DISCARD, options=[*lays, *self.discards_of(card)])
                self.draw_the_rest()
                self.do(fitting.fit_discard(self.view, card) if card else AutoDiscard())
            case BareCard(card) if self.must_discard and self.choices and not self.wishes:
                self.do(fitting.fit_discard(self.view, card))
            case BareCard(card):
                raise Unclear(Doubt.NO_VERB, options=self.uses_of(card, rest))
            case Choice(number, may_mean_card):
                chosen = self.choices[number - 1]
                if may_mean_card and (rivals := self.rivals_of(chosen, number)):
                    raise Unclear(Doubt.SEVERAL_FIT, options=[chosen, *rivals])
                self.do(*chosen)

    def uses_of(self, card: Mention, rest: list[Step]) -> Choices:
        """Return what could be done with a card, and with all that are named along with it."""
        others = [PlayCard(step.card) for step in rest if isinstance(step, BareCard)]
        if not others:
            return [*self.lays_of(card), *self.discards_of(card)]
        with suppress(Unclear, IllegalAction):
            return [LookAhead(self.view, ()).plan([PlayCard(card), *others]).wishes]
        return []

    def rivals_of(self, chosen: Sequence[Wish], number: int) -> Choices:
        """Return what "the 5" comes to if it is a card, unless that is the choice itself."""
        if self.must_discard:
            return [each for each in self.discards_of(Mention(number=number)) if each != [*chosen]]
        top = self.view.table.top_discard
        return [[Take()]] if top and top.number == number and Take() not in chosen else []

    def play(self, step: PlayCard, rest: list[Step]) -> None:
        following = rest[0] if rest and isinstance(rest[0], PlayCard) else None
        if following and (lay := fitting.fit_joker_and_card(self.view, step, following)):
            del rest[0]
            self.do(*lay)
        else:
            self.do(fitting.fit_play(self.view, step))

    def lays_of(self, card: Mention) -> list[list[Lay]]:
        return [[lay] for lay in single_lays(self.view) if set(lay.cards) & set(card.cards)]

    def discards_of(self, card: Mention) -> list[list[Discard]]:
        return [[Discard(each)] for each in card.cards if each in self.view.hand]

    def draw_the_rest(self) -> None:
        while self.view.turn and not self.must_discard:
            self.do(Draw())

    def do(self, *wishes: Wish) -> None:
        for wish in wishes:
            fitting.check(self.view, wish)
            self.wishes.append(wish)
            if not isinstance(wish, AutoDiscard):
                self.view = self.view.after(wish)


def _check_shape(steps: Sequence[Step], choices: Choices) -> None:
    """Refuse what is more than one turn, whatever the cards."""
    first, *later = steps
    if isinstance(first, Choice):
        if not 1 <= first.number <= len(choices):
            raise Unclear(Doubt.NO_SUCH_CHOICE)
        chosen = choices[first.number - 1]
        if any(isinstance(wish, Discard) for wish in chosen) and later:
            raise Unclear(Doubt.MORE_THAN_A_TURN)
        # After a choice that takes a card, "take" may repeat it or ask for another.
        repeats = Take() in chosen and any(isinstance(step, TakeCard) for step in later)
        if repeats or any(isinstance(step, PlayCard | BlockRow | FreeRow) for step in later):
            raise Unclear(Doubt.MORE_THAN_A_CHOICE)
    if any(isinstance(step, Choice) for step in later):
        raise Unclear(Doubt.MORE_THAN_A_CHOICE)
    for step in steps[:-1]:
        ends_turn = isinstance(step, DiscardCard) and not step.may_mean_lay
        if ends_turn or isinstance(step, Autoplay):
            raise Unclear(Doubt.MORE_THAN_A_TURN)
