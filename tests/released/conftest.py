"""An installation of the release, just upgraded to the running code."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest
import time_machine
from django.contrib.contenttypes.models import ContentType
from django.db import connections
from django.db.utils import ConnectionHandler

from tests.released import STORED
from tests.released.channels import madn


@contextmanager
def _on_sqlite(path, blocker):
    """Put a file in place of the suite's database, whichever kind that is."""
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}
    database["OPTIONS"] = {"init_command": "PRAGMA synchronous=OFF"}
    usual = connections["default"]
    connections["default"] = ConnectionHandler({"default": database})["default"]
    ContentType.objects.clear_cache()
    try:
        with blocker.unblock():
            yield
    finally:
        connections["default"].close()
        connections["default"] = usual
        ContentType.objects.clear_cache()


@pytest.fixture(scope="session")
def restored(tmp_path_factory, django_db_blocker):
    """Restore the release's backup, which migrates it. Return the file and what was printed."""
    folder = tmp_path_factory.mktemp("released")
    backup, database = folder / "backup.sqlite3", folder / "madn.sqlite3"
    with closing(sqlite3.connect(backup)) as connection:
        connection.executescript((STORED / "backup.sql").read_text("utf-8"))
    with _on_sqlite(database, django_db_blocker):
        return database, madn("restore", backup)


@pytest.fixture
def given(restored, tmp_path, settings, django_db_blocker):
    """Run on a copy of that database, minutes after the backup. Return what was given out."""
    facts = json.loads((STORED / "given-out.json").read_text("utf-8"))
    settings.SECRET_KEY = facts["secret_key"]
    with (
        _on_sqlite(shutil.copy(restored[0], tmp_path), django_db_blocker),
        time_machine.travel(facts["upgraded_at"], tick=False),
    ):
        yield facts
