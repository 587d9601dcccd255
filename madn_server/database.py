"""Bringing the database up to date, safely beside other processes that do the same."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection

_LOCK_ID = int.from_bytes(b"madn")
_LONGEST_MIGRATION_SECONDS = 3600


def migrate() -> None:
    with _migration_lock():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def require_tables() -> None:
    """Set up an empty database. One with data is upgraded only by `serve` or `migrate`."""
    with _migration_lock():
        if not connection.introspection.table_names():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
            return
        try:
            call_command("migrate", check_unapplied=True, verbosity=0, skip_checks=True)
        except SystemExit:
            raise ImproperlyConfigured(
                "The database is from an older version. Run `madn migrate` or `madn serve` first."
            ) from None


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Both kinds of lock end with their process, so a crash leaves none behind."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK_ID])
        try:
            yield
        finally:
            connection.close()
    else:
        # A transaction on an empty database is a file lock that works on every platform.
        path = f"{connection.settings_dict['NAME']}.lock"
        with (
            connection.wrap_database_errors,
            closing(sqlite3.connect(path, timeout=_LONGEST_MIGRATION_SECONDS)) as lock,
        ):
            lock.execute("BEGIN EXCLUSIVE")
            yield
