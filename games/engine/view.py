"""What one seat knows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from games.engine.actions import Action, Draw, Take
from games.engine.cards import Cards, with_added, without
from games.engine.effects import advance
from games.engine.table import Table, Turn


@dataclass(frozen=True, slots=True)
class View:
    table: Table
    seat: int
    hand: Cards  # sorted

    @property
    def turn(self) -> Turn | None:
        """The turn under way, if it is this seat's."""
        turn = self.table.turn
        return turn if turn and turn.seat == self.seat else None

    @property
    def unseen(self) -> int:
        """How many cards were drawn while looking ahead, and so are missing from `hand`."""
        return self.table.spot(self.seat).hand_size - len(self.hand)

    def after(self, action: Action) -> "View":
        """Look ahead by one legal action of this seat. A card drawn from the stock stays unseen."""
        table = advance(self.table, self.seat, action)
        if not table.spot(self.seat).hand_size:
            return View(table, self.seat, ())
        match action:
            case Take():
                hand = with_added(self.hand, self.table.discard[-1])
            case Draw():
                hand = self.hand
            case _:
                hand = without(self.hand, action.cards)
        return View(table, self.seat, hand)

    def after_all(self, actions: Iterable[Action]) -> "View":
        return reduce(View.after, actions, self)
