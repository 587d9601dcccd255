"""A game as one player may see it, built from the table and their view alone.

These are plain dictionaries, since nested serializers would cost more than the move itself.
`game_shapes` describes them, and the tests hold every answer against that description.
"""

from typing import Any

from accounts.models import User
from games.engine.actions import Lay
from games.engine.rules import legal_actions, legal_lays
from games.engine.table import Spot, Table
from games.engine.view import View
from games.models import Game, LogEntry, Seat
from games.services.social.ratings import is_rated
from games.services.timekeeping.clocks import current_stop
from games.wording.times import as_rfc3339

Json = dict[str, Any]


def present_game(game: Game, viewer: User) -> Json:
    table = _table(game)
    own = game.seat_of(viewer)
    return {
        "id": game.pk,
        "status": game.status,
        "version": game.version,
        "rules": {"play_on": game.play_on, "colour_limit": game.colour_limit},
        "turn_seconds": game.turn_seconds,
        "skip_weekends": bool(game.weekend_zone),
        "public": game.public,
        "rated": is_rated(game),
        "commitment": game.commitment,
        "created_at": as_rfc3339(game.created_at),
        "turn": _turn(game, table),
        "seats": [_seat(seat, table.spot(seat.number)) for seat in game.seat_list],
        "stock_size": table.stock_size,
        "aside_size": table.aside_size,
        "discard": table.discard,
        "ending": table.ending,
        "you": own and _you(game, table, own.number),
    }


def present_entry(entry: LogEntry, viewer: Seat | None) -> Json:
    move = entry.seen_by(viewer.number if viewer else None)
    return {
        "number": entry.number,
        "seat": move.seat,
        "action": entry.action,
        "card": move.card,
        "via": entry.via,
        "at": as_rfc3339(entry.at),
    }


def _table(game: Game) -> Table:
    """Before the deal the table is bare. So is a broken game's, which must not break a list."""
    if game.has_cards:
        return game.table
    spots = (Spot(hand_size=0),) * len(game.seat_list)
    return Table(game.rules, spots, turn=None, stock_size=0, aside_size=0, discard=())


def _turn(game: Game, table: Table) -> Json | None:
    if table.turn is None or game.deadline is None:
        return None
    stop = current_stop(game)
    return {
        "number": table.turn.number,
        "seat": table.turn.seat,
        "phase": table.turn.phase,
        "draws_left": table.turn.draws_left,
        "deadline": as_rfc3339(game.deadline),
        "pause": stop and {"reason": stop.reason, "until": as_rfc3339(stop.ends_at)},
    }


def _seat(seat: Seat, spot: Spot) -> Json:
    return {
        "seat": seat.number,
        "status": seat.status,
        "player": seat.owner and seat.owner.name,
        "player_id": seat.owner and seat.owner.public_id,
        "player_is_bot": bool(seat.owner and seat.owner.is_bot),
        "unreachable": bool(seat.owner and seat.owner.mail_bounces),
        "bot": seat.bot or None,
        "stand_in": bool(seat.stand_in),
        "hand_size": spot.hand_size,
        "place": seat.place,
        "rows": {row.colour: {"cards": row.cards, "blocker": row.blocker} for row in spot.rows},
    }


def _you(game: Game, table: Table, seat: int) -> Json:
    view = game.view(seat) if game.has_cards else View(table, seat, hand=())
    actions = legal_actions(view) if game.status == Game.Status.ACTIVE else []
    lays = legal_lays(view, [action for action in actions if isinstance(action, Lay)])
    return {
        "seat": seat,
        "hand": view.hand,
        "legal_actions": [str(action) for action in actions],
        "legal_lays": [[str(action) for action in lay] for lay in lays],
    }
