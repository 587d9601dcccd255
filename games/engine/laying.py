"""The rules of building, blocking and freeing. Each function gives a refusal, or None."""

from games.engine.actions import Block, Free, Lay, Play, PlayPair
from games.engine.cards import HIGHEST, Card
from games.engine.refusals import Reason, Refusal
from games.engine.rows import Row
from games.engine.table import ColourLimit, Table


def judge_lay(table: Table, seat: int, lay: Lay) -> Refusal | None:
    """Judge where the cards are to go, whoever holds them and whatever the phase."""
    if isinstance(lay, Block):
        return _judge_block(table, seat, lay)
    row = table.spot(seat).row(lay.colour)
    match lay:
        case Play():
            return _judge_access(table, seat, row) or _judge_card(row, lay.card)
        case PlayPair():
            return _judge_access(table, seat, row) or _judge_pair(row, lay)
        case Free():
            return _judge_free(row, lay)


def _judge_access(table: Table, seat: int, row: Row) -> Refusal | None:
    if row.blocker:
        return Refusal(Reason.ROW_BLOCKED, colour=row.colour, number=row.position)
    if row.cards or table.may_build(seat, row.colour):
        return None
    shared = table.rules.colour_limit is ColourLimit.TABLE
    reason = Reason.TABLE_COLOUR_LIMIT if shared else Reason.ROW_LIMIT
    return Refusal(reason, number=table.row_limit)


def _judge_card(row: Row, card: Card) -> Refusal | None:
    if card is Card.SJ and row.position == HIGHEST:
        return Refusal(Reason.SUPER_JOKER_AS_SIX, colour=row.colour)
    if card.colour not in (row.colour, None) or card.number not in (row.position, None):
        return Refusal(Reason.DOES_NOT_FIT, card, row.colour, row.position)
    if card.is_joker and not row.has_room_for_joker:
        return Refusal(Reason.TOO_MANY_JOKERS, colour=row.colour, number=row.position)
    return None


def _judge_pair(row: Row, pair: PlayPair) -> Refusal | None:
    alone = _judge_card(row, pair.joker)
    if alone is None:
        return Refusal(Reason.PAIR_NOT_NEEDED, pair.joker)
    if alone.reason is not Reason.TOO_MANY_JOKERS:
        return alone
    return _judge_card(row.extended(pair.joker), pair.card)


def _judge_free(row: Row, free: Free) -> Refusal | None:
    if not row.blocker:
        return Refusal(Reason.NOT_BLOCKED, colour=row.colour)
    if refusal := _judge_card(row, free.card):
        return refusal
    if free.extra.number not in (row.position, None):
        return Refusal(Reason.EXTRA_DOES_NOT_FIT, free.extra, number=row.position)
    return None


def _judge_block(table: Table, seat: int, block: Block) -> Refusal | None:
    if block.seat == seat or block.seat not in table.playing:
        return Refusal(Reason.NO_SUCH_OPPONENT, number=block.seat)
    row, card = table.spot(block.seat).row(block.colour), block.card
    if not row.cards:
        return Refusal(Reason.NO_ROW_TO_BLOCK, colour=row.colour)
    if row.blocker:
        return Refusal(Reason.ALREADY_BLOCKED, colour=row.colour)
    if row.position == HIGHEST:
        return Refusal(Reason.SIX_CANNOT_BE_BLOCKED)
    if card is Card.SJ:
        return Refusal(Reason.SUPER_JOKER_CANNOT_BLOCK)
    if card.colour is row.colour:
        return Refusal(Reason.BLOCKER_HAS_ROW_COLOUR, colour=row.colour)
    if card.number not in (row.position, None):
        return Refusal(Reason.BLOCKER_DOES_NOT_FIT, card, row.colour, row.position)
    if card.is_joker and not row.has_room_for_joker:
        return Refusal(Reason.BLOCKING_JOKER_TOO_MANY, colour=row.colour, number=row.position)
    return None
