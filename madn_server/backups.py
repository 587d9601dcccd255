"""Copying an SQLite database out while it is in use, and back into SQLite or Postgres."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User
from madn_server import database

_SOURCE = "backup"
_BATCH_SIZE = 1000


def back_up(path: Path) -> None:
    """Write one consistent file. An earlier backup there is replaced only by a finished one."""
    if connection.vendor != "sqlite":
        raise CommandError("This backs up SQLite. For Postgres use pg_dump --format=custom.")
    live = Path(connection.settings_dict["NAME"])
    if not live.exists():
        raise CommandError(f"There is no database at {live}. Is MADN_DATA_DIR right?")
    if path.exists() and path.samefile(live):
        raise CommandError(f"{path} is the database itself. Name another file.")
    try:
        with TemporaryDirectory(dir=path.parent) as folder, connection.cursor() as cursor:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            cursor.execute("VACUUM INTO %s", [str(draft)])
            draft.replace(path)
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}.") from None


def restore(path: Path) -> None:
    """Fill the configured database, in which there must be no player yet, from a backup."""
    with closing(_open_backup(path)) as backup:
        has_tables = User._meta.db_table in connection.introspection.table_names()
        if has_tables and User.objects.exists():
            raise CommandError("The database has players already. Restore into an empty one.")
        if connection.vendor == "sqlite":
            backup.backup(connection.connection)
            database.migrate()
        else:
            database.migrate()
            _copy_rows(path)


def _open_backup(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    try:
        backup = sqlite3.connect(_read_only(path), uri=True)
        backup.execute("SELECT 1 FROM games_game")
        (verdict,) = backup.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        verdict = error
    if verdict != "ok":
        raise CommandError(f"{path} is no sound backup of this server: {verdict}.")
    return backup


def _read_only(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


@transaction.atomic
def _copy_rows(path: Path) -> None:
    """Unlike `loaddata`, this only inserts, which the log allows, and keeps microseconds."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    with _as_database(path) as source:
        applied = (MigrationRecorder(c).applied_migrations().keys() for c in (source, connection))
        if next(applied) != next(applied):
            raise CommandError(
                "This backup is from another version. Restore it into SQLite first, "
                "which upgrades it, and make a new backup from there."
            )
        # Migrating makes permissions and groups, whose keys may differ from the backup's.
        for model in models:
            if model._base_manager.exists():
                model._base_manager.all().delete()
        for model in models:
            rows = model._base_manager.using(_SOURCE).iterator(_BATCH_SIZE)
            while batch := list(islice(rows, _BATCH_SIZE)):
                model._base_manager.bulk_create(batch)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


@contextmanager
def _as_database(path: Path) -> Iterator[DatabaseWrapper]:
    settings = connection.settings_dict | {"NAME": _read_only(path), "OPTIONS": {}}
    connections[_SOURCE] = source = DatabaseWrapper(settings, _SOURCE)
    try:
        yield source
    finally:
        source.close()
        del connections[_SOURCE]
