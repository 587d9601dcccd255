"""A whole game, hidden cards included. Only views of it are handed on."""

from dataclasses import dataclass, field, replace

from games.engine.actions import Action, Draw, Move, Take
from games.engine.cards import DECK, Card, Cards, with_added, without
from games.engine.chance import shuffle, starting_seat
from games.engine.effects import advance, thrown_by
from games.engine.refusals import IllegalAction
from games.engine.rules import judge, legal_actions
from games.engine.table import HAND_SIZE, Rules, Spot, Table, Turn
from games.engine.view import View


@dataclass(frozen=True, slots=True)
class State:
    table: Table
    # Kept out of `repr`, and with that out of logs and error reports.
    hands: tuple[Cards, ...] = field(repr=False)
    stock: Cards = field(repr=False)  # top first
    aside: Cards = field(repr=False)  # sorted
    seed: str = field(repr=False)
    reshuffles: int = 0

    def view(self, seat: int) -> View:
        return View(self.table, seat, self.hands[seat - 1])


def deal(rules: Rules, players: int, seed: str) -> State:
    deck = shuffle(DECK, seed, 0)
    dealt = players * HAND_SIZE
    hands = tuple(tuple(sorted(deck[seat:dealt:players])) for seat in range(players))
    turned_up = next(i for i in range(dealt, len(deck)) if not deck[i].is_joker)
    aside, stock = tuple(sorted(deck[dealt:turned_up])), deck[turned_up + 1 :]
    table = Table(
        rules=rules,
        spots=(Spot(HAND_SIZE),) * players,
        turn=Turn(number=1, seat=starting_seat(seed, players)),
        stock_size=len(stock),
        aside_size=len(aside),
        discard=(deck[turned_up],),
    )
    return State(table, hands, stock, aside, seed)


def apply(state: State, seat: int, action: Action) -> tuple[State, Move]:
    """Return the game after `action` and its line in the log, or raise `IllegalAction`."""
    view = state.view(seat)
    if refusal := judge(view, action):
        raise IllegalAction(refusal, action, legal_actions(view))

    table = advance(state.table, seat, action)
    state, got = _pick_up(state, action)
    hand = with_added(view.hand, got) if got else without(view.hand, action.cards)
    aside = [card for card in thrown_by(view.table, seat, action) if card.is_joker]
    if not table.ending and seat not in table.playing:
        aside += [*hand, *_cards_in_rows(view, action)]
        hand = ()

    hands = (*state.hands[: seat - 1], hand, *state.hands[seat:])
    pile = tuple(sorted([*state.aside, *aside]))
    after = State(table, hands, state.stock, pile, state.seed, state.reshuffles)
    return after, Move(seat, action, got)


def _pick_up(state: State, action: Action) -> tuple[State, Card | None]:
    if isinstance(action, Take):
        return state, state.table.top_discard
    if not isinstance(action, Draw):
        return state, None
    if not state.stock:
        number = state.reshuffles + 1
        stock = shuffle(state.table.discard + state.aside, state.seed, number)
        state = replace(state, stock=stock, aside=(), reshuffles=number)
    return replace(state, stock=state.stock[1:]), state.stock[0]


def _cards_in_rows(view: View, last_action: Action) -> list[Card]:
    """Return what lies in the rows of a seat that leaves by `last_action`."""
    rows = view.table.spot(view.seat).rows
    return [*(card for row in rows for card in row.all_cards), *last_action.cards]
