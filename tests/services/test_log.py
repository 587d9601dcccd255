"""The database itself keeps the log as it was written."""

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from games.models import LogEntry
from tests.tables import pass_turn, start_game

TABLE = LogEntry._meta.db_table
ATTACKS = {
    "any": [f"UPDATE {TABLE} SET action = 'take'", f"DELETE FROM {TABLE}"],
    "postgresql": [f"SET CONSTRAINTS ALL IMMEDIATE; TRUNCATE {TABLE}"],
    "sqlite": [f"INSERT OR REPLACE INTO {TABLE} SELECT * FROM {TABLE}"],
}


def assert_log_is_guarded():
    before = list(LogEntry.objects.values())
    assert before
    for statement in ATTACKS["any"] + ATTACKS[connection.vendor]:
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            connection.cursor().execute(statement)
    assert list(LogEntry.objects.values()) == before


def test_no_statement_changes_the_log(ada, ben):
    pass_turn(start_game(ada, ben), ada)
    assert_log_is_guarded()


def test_the_guard_returns_after_a_migration_rebuilds_the_table(committing_db, ada, ben):
    pass_turn(start_game(ada, ben), ada)
    old = LogEntry._meta.get_field("action")
    new = old.clone()
    new.set_attributes_from_name("action")
    new.model, new.max_length = LogEntry, 30
    with connection.schema_editor() as editor:
        editor.alter_field(LogEntry, old, new)

    call_command("migrate", verbosity=0)

    assert_log_is_guarded()
