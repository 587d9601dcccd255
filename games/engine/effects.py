"""What a legal action does to the table. None of it depends on a hidden card."""

from typing import assert_never

from games.engine.actions import (
    Action,
    Agree,
    Block,
    Discard,
    Draw,
    Free,
    Lay,
    Play,
    PlayPair,
    Resign,
    Take,
)
from games.engine.cards import Cards
from games.engine.rows import Row
from games.engine.table import (
    CARDS_PER_LAY,
    Ending,
    Phase,
    Spot,
    Table,
    Turn,
)


def advance(table: Table, seat: int, action: Action) -> Table:
    """Return the table after `action`, which the caller has found legal."""
    turn = table.turn
    assert turn is not None
    table = _change_hand(table, seat, -len(action.cards))
    table = _throw(table, thrown_by(table, seat, action))
    match action:
        case Play() | PlayPair() | Block() | Free():
            return _lay(table, turn, action)
        case Draw():
            return _count_draw(_draw_from_stock(table), turn)
        case Take():
            return _count_draw(table._replace(discard=table.discard[:-1]), turn)
        case Discard():
            return _end_turn(table, turn)
        case Resign():
            table = table._replace(resigned=(*table.resigned, seat))
            return _leave(table, turn, seat, Ending.RESIGNATION)
        case Agree():
            return _end(table, Ending.AGREED)
        case _:
            assert_never(action)


def thrown_by(table: Table, seat: int, action: Action) -> Cards:
    """Return the cards that `action` throws at the discard pile, in order, jokers included."""
    if isinstance(action, Discard):
        return (action.card,)
    if isinstance(action, Free) and (blocker := table.spot(seat).row(action.colour).blocker):
        return (blocker, action.extra)
    return ()


def _throw(table: Table, cards: Cards) -> Table:
    if not cards:
        return table
    landing = tuple(card for card in cards if not card.is_joker)
    jokers = len(cards) - len(landing)
    return table._replace(discard=table.discard + landing, aside_size=table.aside_size + jokers)


def _with_spot(table: Table, seat: int, spot: Spot) -> Table:
    return table._replace(spots=(*table.spots[: seat - 1], spot, *table.spots[seat:]))


def _change_hand(table: Table, seat: int, by: int) -> Table:
    spot = table.spot(seat)
    return _with_spot(table, seat, Spot(spot.hand_size + by, spot.rows)) if by else table


def _lay(table: Table, turn: Turn, lay: Lay) -> Table:
    owner = lay.seat if isinstance(lay, Block) else turn.seat
    row = table.spot(owner).row(lay.colour)
    match lay:
        case Block():
            row = Row(row.colour, row.cards, lay.card)
        case Free():
            row = row.extended(lay.card)
        case _:
            row = row.extended(*lay.cards)
    table = _with_spot(table, owner, table.spot(owner).with_row(row))

    if row.is_complete:
        table = table._replace(finished=(*table.finished, owner))
        if not table.rules.play_on:
            return _end(table, Ending.ROW)
        return _leave(table, turn, owner, Ending.ROW)

    laid = turn.laid + len(lay.cards)
    phase = Phase.LAY if laid < CARDS_PER_LAY else Phase.DRAW
    return table._replace(turn=Turn(turn.number, turn.seat, phase, laid, laid + 1), idle_turns=0)


def _draw_from_stock(table: Table) -> Table:
    if table.stock_size:
        return table._replace(stock_size=table.stock_size - 1)
    return table._replace(stock_size=table.cards_to_draw - 1, aside_size=0, discard=())


def _count_draw(table: Table, turn: Turn) -> Table:
    owed = turn.draws_left - 1 if table.cards_to_draw else 0
    phase = Phase.DRAW if owed else Phase.DISCARD
    table = _change_hand(table, turn.seat, +1)
    return table._replace(turn=Turn(turn.number, turn.seat, phase, turn.laid, owed))


def _end_turn(table: Table, turn: Turn) -> Table:
    if not turn.laid:
        table = table._replace(idle_turns=table.idle_turns + 1)
    if table.turns_to_stalemate <= 0:
        return _end(table, Ending.STALEMATE)
    return _pass_on(table, turn)


def _pass_on(table: Table, turn: Turn) -> Table:
    playing = table.playing
    following = next((seat for seat in playing if seat > turn.seat), playing[0])
    return table._replace(turn=Turn(turn.number + 1, following))


def _leave(table: Table, turn: Turn, seat: int, ending: Ending) -> Table:
    if len(table.playing) == 1:
        return _end(table, ending)
    spot = table.spot(seat)
    cleared = spot.hand_size + sum(len(row.all_cards) for row in spot.rows)
    table = _with_spot(table, seat, Spot(hand_size=0))
    table = table._replace(aside_size=table.aside_size + cleared, idle_turns=0)
    return _pass_on(table, turn) if seat == turn.seat else table


def _end(table: Table, ending: Ending) -> Table:
    return table._replace(turn=None, ending=ending)
