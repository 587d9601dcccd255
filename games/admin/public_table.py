"""A game as a spectator knows it. Even after its end, the desk names no card that was drawn."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.actions import Draw
from games.engine.cards import Card
from games.engine.table import Spot, Table
from games.models import Game, LogEntry, Pause, Seat
from games.services.notifying.addresses import reachable_addresses
from games.services.timekeeping.clocks import current_stop
from games.wording.cards import card_name
from games.wording.players import seat_name, seat_names
from games.wording.story import word_move
from games.wording.times import word_duration


@dataclass(frozen=True)
class Face:
    colour: str
    sign: str
    name: str
    is_blocker: bool = False


@dataclass(frozen=True)
class Place:
    seat: Seat
    name: str
    remarks: list[str]
    hand_size: int | None
    rows: list[list[Face]]


@dataclass(frozen=True)
class Line:
    entry: LogEntry
    name: str
    words: str


def public_table(game: Game) -> dict[str, Any]:
    table = _drawable_table(game)
    names, stop = seat_names(game), current_stop(game)
    lines = [Line(e, names[e.seat.number], word_entry(e, names)) for e in game.entries]
    turns = [list(turn) for _number, turn in groupby(lines, key=lambda line: line.entry.turn)]
    return {
        "places": [
            _place(seat, table.spot(seat.number) if table else None) for seat in game.seat_list
        ],
        "table": table,
        "discard": [_face(card) for card in table.discard] if table else [],
        "turn_time": word_duration(game.turn_seconds),
        "extra_time": game.extra_seconds and word_duration(game.extra_seconds),
        "stop": stop,
        "stop_reason": stop and Pause.Reason(stop.reason).label,
        "turns": turns[::-1],
    }


def word_entry(entry: LogEntry, names: dict[int, str]) -> str:
    try:
        move = entry.seen_by(None)
        return word_move(replace(move, card=None) if isinstance(move.action, Draw) else move, names)
    except (KeyError, ValueError):
        return _("(unreadable)")


def mail_remark(player: User) -> str:
    """Return why a player may be getting no turn mail, if there is a standing cause."""
    if not reachable_addresses(player):
        return _("has no address that takes mail")
    if player.mail_mode != User.MailMode.EVERY_TURN:
        return _("chose “%(mode)s”") % {"mode": player.get_mail_mode_display()}
    if player.quiet_from and player.quiet_until:
        hours = f"{player.quiet_from:%H:%M}–{player.quiet_until:%H:%M} {player.time_zone}"
        return _("quiet hours %(hours)s") % {"hours": hours}
    return ""


def _drawable_table(game: Game) -> Table | None:
    """However the state is damaged, the page must open: it has the button that ends the game."""
    if not game.has_cards:
        return None
    return game.table if len(game.table.spots) == len(game.seat_list) else None


def _place(seat: Seat, spot: Spot | None) -> Place:
    remarks = []
    if seat.status != Seat.Status.TAKEN:
        remarks.append(seat.get_status_display())
    if seat.stand_in:
        remarks.append(_("a bot plays: %(why)s") % {"why": seat.get_stand_in_display()})
    if seat.owner and (remark := mail_remark(seat.owner)):
        remarks.append(remark)
    rows = [
        [*map(_face, row.cards), *([_face(row.blocker, is_blocker=True)] if row.blocker else [])]
        for row in (spot.rows if spot else ())
    ]
    return Place(seat, seat_name(seat), remarks, spot.hand_size if spot else None, rows)


def _face(card: Card, *, is_blocker: bool = False) -> Face:
    name = card_name(card)
    if is_blocker:
        name = _("blocked with %(card)s") % {"card": name}
    colour = card.colour.name.lower() if card.colour else "super"
    return Face(colour, str(card.number or "★"), name, is_blocker)
