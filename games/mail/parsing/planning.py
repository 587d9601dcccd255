"""From the steps of a reply to the wishes of one request, judged only on cards already seen."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from itertools import islice, product
from typing import Any

from games.engine.actions import Wish
from games.engine.cards import Colour
from games.engine.refusals import IllegalAction
from games.engine.view import View
from games.mail.parsing.commands import Hue, Step
from games.mail.parsing.errors import Doubt, Unclear
from games.mail.parsing.lookahead import Choices, LookAhead, Plan

# No legal turn has more than six bare Gs, each of them green or yellow.
_MOST_READINGS = 2**6
_OPEN_QUESTIONS = (Doubt.SEVERAL_FIT, Doubt.LAY_OR_DISCARD)


def plan_turn(
    view: View, steps: Sequence[Step], choices: Choices = (), *, german: bool = False
) -> Plan:
    """Return the one legal meaning of `steps`, or raise `Unclear` or `IllegalAction`.

    `choices` are the numbered ones of the mail that is answered.
    """
    others = islice(_readings(tuple(steps)), 1, _MOST_READINGS) if german else ()
    yellow = [option for other in others for option in _meanings(view, other, choices)]
    if not yellow:
        return LookAhead(view, choices).plan(steps)
    green = _meanings(view, steps, choices)
    doubt = Doubt.GREEN_OR_YELLOW if green else Doubt.YELLOW_MEANT
    raise Unclear(doubt, options=[*green, *yellow])


def _meanings(view: View, steps: Sequence[Step], choices: Choices) -> list[tuple[Wish, ...]]:
    try:
        return [LookAhead(view, choices).plan(steps).wishes]
    except Unclear as unclear:
        return unclear.options if unclear.doubt in _OPEN_QUESTIONS else []
    except IllegalAction:
        return []


def _readings(value: Any) -> Iterator[Any]:
    """Yield `value` with each bare G in it read as green or as yellow, all green first."""
    if isinstance(value, Hue):
        yield from (value, Hue(Colour.YELLOW)) if value.bare_g else (value,)
    elif isinstance(value, tuple):
        yield from product(*map(_readings, value))
    elif is_dataclass(value) and not isinstance(value, type):
        names = [each.name for each in fields(value)]
        for values in _readings(tuple(getattr(value, name) for name in names)):
            yield replace(value, **dict(zip(names, values, strict=True)))
    else:
        yield value
