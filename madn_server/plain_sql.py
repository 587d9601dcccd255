"""Plain SQL for the few statements that every move and every mail runs.

The ORM spends several times longer on building such a statement than the database does on running
it. These build their SQL once, from the model's own fields, and still take and give model objects.
They send no signals and call no `save()`. Everything off those paths uses the ORM.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, cached_property
from typing import Any, Generic, TypeAlias, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
AnyField: TypeAlias = "Field[Any, Any]"

# psycopg's own is compiled, and Django's is not. Sessions run in UTC, so the two agree.
_TIME_LOADER: Any = psycopg.adapters.get_loader(
    psycopg.adapters.types["timestamptz"].oid, psycopg.pq.Format.TEXT
)


class Select(Generic[M]):
    """Reads the rows that `clause` picks, in which the table is called `this`.

    `related` names a foreign key whose row is fetched along, as `select_related` would.
    `lock` is the strength of a row lock, such as "KEY SHARE".
    """

    def __init__(self, model: type[M], clause: str, related: str = "", lock: str = "") -> None:
        self._model, self._clause, self._related, self._lock = model, clause, related, lock

    def __call__(self, *params: object) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        rows = _run(self._sql, [_adapted(param, connection) for param in params], connection)
        return [self._object(row, connection) for row in rows]

    @cached_property
    def _key(self) -> Any:
        return self._model._meta.get_field(self._related) if self._related else None

    @cached_property
    def _sql(self) -> str:
        columns = [f'this."{field.column}"' for field in _fields(self._model)]
        tables = f"{self._model._meta.db_table} this"
        if key := self._key:
            columns += [f'that."{field.column}"' for field in _fields(key.related_model)]
            tables += f" LEFT JOIN {key.related_model._meta.db_table} that"
            tables += f" ON that.{key.target_field.column} = this.{key.column}"
        # SQLite has no row locks. Its transactions take turns instead.
        can_lock = connections[DEFAULT_DB_ALIAS].features.has_select_for_update
        lock = f"FOR {self._lock}" if self._lock and can_lock else ""
        return f"SELECT {', '.join(columns)} FROM {tables} {self._clause} {lock}"  # noqa: S608

    def _object(self, row: Sequence[Any], connection: BaseDatabaseWrapper) -> M:
        width = len(_fields(self._model))
        this = _hydrated(self._model, row[:width], connection)
        if (key := self._key) and getattr(this, key.attname) is not None:
            key.set_cached_value(this, _hydrated(key.related_model, row[width:], connection))
        return this


def insert(*objects: Model) -> None:
    """Store new objects of one model whose key the database gives."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert(type(objects[0]), len(objects))
    values = [value for each in objects for value in _values(each, fields, connection)]
    for each, (key,) in zip(objects, sorted(_run(sql, values, connection)), strict=True):
        each.pk = key
        each._state.adding, each._state.db = False, DEFAULT_DB_ALIAS


def update(stored: Model, names: tuple[str, ...]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(stored), names)
    _run(sql, [*_values(stored, fields, connection), stored.pk], connection)


@cache
def _insert(model: type[Model], count: int) -> tuple[str, list[AnyField]]:
    fields = [field for field in _fields(model) if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES {rows} RETURNING id", fields  # noqa: S608


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[AnyField]]:
    fields = [field for field in _fields(model) if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s RETURNING id", fields  # noqa: S608


def _run(sql: str, params: list[Any], connection: BaseDatabaseWrapper) -> list[tuple[Any, ...]]:
    # Only Django's own cursor can feed its debug log.
    if connection.vendor != "postgresql" or connection.queries_logged:
        with connection.cursor() as cursor:
            cursor.execute(sql, params)
            return cursor.fetchall()  # type: ignore[no-any-return]
    connection.close_if_health_check_failed()
    if connection.connection is None:
        connection.ensure_connection()
    with connection.wrap_database_errors:
        kept = _kept_cursor(sql, connection.connection)
        CursorWrapper(kept, connection).execute(sql, params)
        return kept.fetchall()


def _kept_cursor(sql: str, session: psycopg.Connection[Any]) -> psycopg.Cursor[tuple[Any, ...]]:
    """Return a cursor that has Postgres bind the values, so that it plans `sql` only once.

    It stays with its session and statement, and so keeps the adapters that it has looked up.
    """
    cursors: dict[str, psycopg.Cursor[Any]] = vars(session).setdefault("madn_cursors", {})
    if sql not in cursors:
        cursors[sql] = psycopg.Cursor(session)
        cursors[sql].adapters.register_loader("timestamptz", _TIME_LOADER)
    return cursors[sql]


def _fields(model: type[Model]) -> Sequence[AnyField]:
    return model._meta.concrete_fields


def _values(source: Model, fields: list[AnyField], connection: BaseDatabaseWrapper) -> list[Any]:
    return [field.get_db_prep_save(getattr(source, field.attname), connection) for field in fields]


def _adapted(param: Any, connection: BaseDatabaseWrapper) -> Any:
    is_moment = isinstance(param, datetime)
    return connection.ops.adapt_datetimefield_value(param) if is_moment else param


def _hydrated(model: type[M], row: Sequence[Any], connection: BaseDatabaseWrapper) -> M:
    values = list(row)
    for index, column, convert in _converters(model):
        values[index] = convert(values[index], column, connection)
    # As unpickling does it. `from_db` would set each field through its descriptor.
    stored = model.__new__(model)
    vars(stored).update(zip(_attributes(model), values, strict=True), _state=ModelState())
    stored._state.adding, stored._state.db = False, DEFAULT_DB_ALIAS
    return stored


@cache
def _attributes(model: type[Model]) -> list[str]:
    return [field.attname for field in _fields(model)]


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Callable[..., Any]]]:
    """Return what turns the driver's values into Python's, such as SQLite's text into times."""
    connection = connections[DEFAULT_DB_ALIAS]
    columns = [field.cached_col for field in _fields(model)]
    return [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in [
            *connection.ops.get_db_converters(column),
            *column.get_db_converters(connection),
        ]
    ]
