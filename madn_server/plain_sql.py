"""Plain SQL for the few statements that every move runs.

The ORM spends several times longer on building such a statement than the database does on running
it. These build their SQL once, from the model's own fields, and still take and give model objects.
They send no signals and call no `save()`. Everything off that path uses the ORM.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, cached_property
from typing import Any, Generic, TypeAlias, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)
AnyField: TypeAlias = "Field[Any, Any]"


class Select(Generic[M]):
    """Reads the rows that `clause` picks, in which the table is called `this`.

    `related` names a foreign key whose row is fetched along, as `select_related` would.
    `lock` is the strength of a row lock, such as "KEY SHARE".
    """

    def __init__(self, model: type[M], clause: str, related: str = "", lock: str = "") -> None:
        self._model, self._clause, self._related, self._lock = model, clause, related, lock

    def __call__(self, *params: object) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, [_adapted(param, connection) for param in params])
            return [self._object(row, connection) for row in cursor.fetchall()]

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
    model, connection = type(objects[0]), connections[DEFAULT_DB_ALIAS]
    fields = [field for field in _fields(model) if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(objects))
    values = [value for each in objects for value in _values(each, fields, connection)]
    with connection.cursor() as cursor:
        sql = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES {rows} RETURNING id"  # noqa: S608
        cursor.execute(sql, values)
        for each, (key,) in zip(objects, sorted(cursor.fetchall()), strict=True):
            each.pk = key
            each._state.adding, each._state.db = False, DEFAULT_DB_ALIAS


def update(stored: Model, names: Sequence[str]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in _fields(type(stored)) if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    with connection.cursor() as cursor:
        sql = f"UPDATE {stored._meta.db_table} SET {changes} WHERE id = %s"  # noqa: S608
        cursor.execute(sql, [*_values(stored, fields, connection), stored.pk])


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
    return model.from_db(DEFAULT_DB_ALIAS, (), values)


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
