"""The three reads that every move starts with, written out.

Through the ORM they took over 40% of a web process's time, most of it to compile the same SQL
again. They run on both databases, and `tests/test_statements.py` holds them to the ORM's results.
"""

import json
from collections.abc import Iterator
from datetime import UTC
from functools import cache
from typing import Any

from django.apps import apps
from django.db import connection, models

from accounts.models import ApiToken

_CALLER = """
    SELECT {} FROM accounts_apitoken
    JOIN accounts_user ON accounts_user.id = accounts_apitoken.user_id
    WHERE accounts_apitoken.digest = %s
"""
_GAME = "SELECT {} FROM games_game WHERE id = %s"
_SEATS = """
    SELECT {} FROM games_seat
    LEFT JOIN accounts_user ON accounts_user.id = games_seat.owner_id
    WHERE games_seat.game_id = %s ORDER BY games_seat.number
"""


def token_with_user(digest: str) -> ApiToken | None:
    for row in _select(_CALLER, digest, "accounts.ApiToken", "accounts.User"):
        token: ApiToken = row[0]
        token.user = row[1]
        return token
    return None


def game_with_seats(key: str, *, lock: bool) -> Any:
    """Return the game or None. Its seats are read after the lock is taken, so they are current."""
    # On SQLite the transaction is the lock.
    sql = f"{_GAME} FOR NO KEY UPDATE" if lock and connection.vendor == "postgresql" else _GAME
    for [game] in _select(sql, key, "games.Game"):
        game.seat_list = []
        for seat, owner in _select(_SEATS, key, "games.Seat", "accounts.User"):
            seat.game, seat.owner = game, owner if seat.owner_id else None
            game.seat_list.append(seat)
        return game
    return None


def _select(sql: str, parameter: str, *labels: str) -> list[list[Any]]:
    """Return each row as one instance of each model. Their columns take the place of `{}`."""
    with connection.cursor() as cursor:
        cursor.execute(sql.format(_columns(labels)), [parameter])
        rows = map(iter, cursor.fetchall())
    return [[_instance(apps.get_model(label), row) for label in labels] for row in rows]


@cache
def _columns(labels: tuple[str, ...]) -> str:
    tables = (apps.get_model(label)._meta for label in labels)
    return ", ".join(f'{t.db_table}."{field.column}"' for t in tables for field in t.fields)


def _instance(model: type[models.Model], row: Iterator[Any]) -> models.Model:
    fields = model._meta.fields
    values = [_convert(field, next(row)) for field in fields]
    return model.from_db(connection.alias, [field.attname for field in fields], values)


def _convert(field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is not None and isinstance(field, models.JSONField):
        return json.loads(value)
    if value is not None and isinstance(field, models.DateTimeField):
        return value.replace(tzinfo=value.tzinfo or UTC)  # SQLite keeps no zone
    return value
