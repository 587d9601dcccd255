"""A turn in the making. Until the first draw it exists only in the page's address.

A plan is worked out on the seat's view, so it stores nothing and can tell nothing.
"""

from dataclasses import dataclass, replace

from django.http import QueryDict

from games.engine.actions import Block, Lay
from games.engine.cards import Card, Colour
from games.engine.rules import single_lays
from games.engine.table import Phase
from games.engine.view import View


@dataclass(frozen=True)
class Plan:
    view: View  # as it would be after `lays`
    lays: tuple[Lay, ...] = ()
    card: Card | None = None  # picked from the hand
    row: str = ""  # picked for that card, where several lays would take it there

    @property
    def phase(self) -> Phase:
        assert self.view.turn is not None
        return self.view.turn.phase

    @property
    def usable_cards(self) -> set[Card]:
        if self.phase is Phase.DISCARD:
            return set(self.view.hand)
        return {card for lay in single_lays(self.view) for card in lay.cards}

    @property
    def targets(self) -> dict[str, list[Lay]]:
        """The lays open to the picked card, by the row in which they end."""
        targets: dict[str, list[Lay]] = {}
        for lay in single_lays(self.view):
            if self.card in lay.cards:
                seat = lay.seat if isinstance(lay, Block) else self.view.seat
                targets.setdefault(row_key(seat, lay.colour), []).append(lay)
        return targets

    def finishes(self, lay: Lay) -> bool:
        """Whether the lay completes a row. No draw follows then, so it is sent at once."""
        return self.view.after(lay).turn is None


def row_key(seat: int, colour: Colour) -> str:
    return f"{seat}{colour}"


def read_plan(view: View, query: QueryDict) -> Plan:
    """Return as much of the plan in `query` as is legal for the seat on turn."""
    plan = Plan(view)
    wanted = [*query.getlist("laid"), *query.getlist("lay")]
    for text in wanted[:-1] if "undo" in query else wanted:
        lay = next((lay for lay in single_lays(plan.view) if str(lay) == text), None)
        if lay is None or plan.finishes(lay):
            break
        plan = Plan(plan.view.after(lay), (*plan.lays, lay))

    card = next((card for card in plan.usable_cards if card == query.get("card")), None)
    plan = replace(plan, card=card)
    row = query.get("row", "")
    return replace(plan, row=row) if row in plan.targets else plan
