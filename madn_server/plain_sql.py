"""Plain SQL for the few statements that every move and every mail runs.

The ORM spends several times longer on building such a statement than the database does on running
it. These build their SQL once, from the model's own fields, and still take and give model objects.
They send no signals and call no `save()`. Everything off those paths uses the ORM.

On Postgres a statement whose answer nobody waits for travels with the next one, or with the commit.
They always run in order, so the only sign of that is that an error may be raised later.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, cached_property
from typing import Any, Generic, TypeAlias, TypeVar

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
AnyField: TypeAlias = "Field[Any, Any]"
Rows = list[tuple[Any, ...]]

# Every driver takes these as they are.
_PLAIN = {int, str, bool, type(None)}


class Select(Generic[M]):
    """Reads the rows that `clause` picks of a model, whose table it calls `this`.

    `related` names a foreign key whose row is fetched along, as `select_related` would.
    `lock` is the strength of a row lock, such as "KEY SHARE".
    """

    def __init__(self, label: str, clause: str, related: str = "", lock: str = "") -> None:
        self._label, self._clause, self._related, self._lock = label, clause, related, lock

    def __call__(self, *params: object) -> list[M]:
        return self.queue(*params)()

    def queue(self, *params: object) -> Callable[[], list[M]]:
        """Let the statement travel with the next one. Return a function that gives its objects."""
        connection = connections[DEFAULT_DB_ALIAS]
        rows = _queue(self._sql, [_adapted(param, connection) for param in params], connection)
        return lambda: [self._object(row, connection) for row in rows()]

    @cached_property
    def _model(self) -> type[M]:
        return apps.get_model(self._label)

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
        if (key := self._key) and vars(this)[key.attname] is not None:
            key.set_cached_value(this, _hydrated(key.related_model, row[width:], connection))
        return this


def insert(new: Model) -> None:
    """Store an object, and set the key that the database gives it."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert(type(new), 1)
    [(new.pk,)] = _queue(f"{sql} RETURNING id", _values(new, fields, connection), connection)()
    _mark_stored(new)


def append(*objects: Model) -> None:
    """Store new objects of one model. They do not learn a key that the database gives them."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert(type(objects[0]), len(objects))
    values = [value for each in objects for value in _values(each, fields, connection)]
    _write(sql, values, connection)
    for each in objects:
        _mark_stored(each)


def update(stored: Model, *names: str) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(stored), names)
    _write(sql, [*_values(stored, fields, connection), stored.pk], connection)


def swap(model: type[Model], key: object, column: str, old: object, new: object) -> bool:
    """Change one column of a row, unless it no longer holds `old`. Return whether it did."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql = f"{_update(model, (column,))[0]} AND {column} = %s RETURNING 1"
    return bool(_queue(sql, [_adapted(p, connection) for p in (new, key, old)], connection)())


@cache
def _insert(model: type[Model], count: int) -> tuple[str, list[AnyField]]:
    fields = [field for field in _fields(model) if field is not model._meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES {rows}", fields  # noqa: S608


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[AnyField]]:
    fields = [field for field in _fields(model) if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    table, key = model._meta.db_table, model._meta.pk.column
    return f"UPDATE {table} SET {changes} WHERE {key} = %s", fields  # noqa: S608


def _write(sql: str, params: list[Any], connection: BaseDatabaseWrapper) -> None:
    finish = _queue(sql, params, connection)
    if not connection.in_atomic_block:  # no commit will follow
        finish()


def _queue(sql: str, params: list[Any], connection: Any) -> Callable[[], Rows]:
    # Only Django's own cursor can show a statement to its debug log and its wrappers.
    if connection.vendor == "postgresql" and not (
        connection.execute_wrappers or connection.queries_logged
    ):
        return connection.queue(sql, params)  # type: ignore[no-any-return]
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        rows = cursor.fetchall() if cursor.description else []
    return lambda: rows


def _fields(model: type[Model]) -> Sequence[AnyField]:
    return model._meta.concrete_fields


def _values(source: Model, fields: list[AnyField], connection: BaseDatabaseWrapper) -> list[Any]:
    stored = vars(source)
    return [
        value
        if type(value := stored[field.attname]) in _PLAIN
        else field.get_db_prep_save(value, connection)
        for field in fields
    ]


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
    _mark_stored(stored)
    return stored


def _mark_stored(instance: Model) -> None:
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS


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
