"""Connections that Postgres ends, that hang, or whose thread ends."""

import threading
from contextlib import closing

import pytest
from django.db import InternalError, OperationalError, connection
from django.db.backends.signals import connection_created

from madn_server.outages import is_outage
from madn_server.serving.web import close_with_thread

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def other():
    with closing(connection.copy()) as other:
        yield other


def test_a_connection_that_postgres_has_ended_is_replaced_before_the_next_request(other):
    [(first,)] = other.queue("SELECT pg_backend_pid()", [])()
    assert other.is_usable()
    connection.queue("SELECT pg_terminate_backend(%s, 5000)", [first])()
    other.close_if_unusable_or_obsolete()
    assert other.queue("SELECT pg_backend_pid()", [])() != [(first,)]


def test_a_connection_that_is_lost_midway_raises(other):
    with pytest.raises(OperationalError):
        other.queue("SELECT pg_terminate_backend(pg_backend_pid())", [])()
    assert not other.is_usable()


def test_postgres_cancels_a_statement_that_takes_too_long(other):
    other.settings_dict["QUERY_SECONDS"] = 1
    with pytest.raises(OperationalError, match="statement timeout"):
        other.cursor().execute("SELECT pg_sleep(60)")
    assert other.connection.is_open()


def test_a_standby_is_an_outage_and_is_left(other):
    other.set_autocommit(False)
    other.cursor().execute("SET TRANSACTION READ ONLY")
    with pytest.raises(InternalError) as raised:
        other.queue("DELETE FROM games_bounce", [])()
    other.rollback()
    assert (is_outage(raised.value), other.is_usable()) == (True, False)


@pytest.mark.parametrize("way", ["cursor", "pipeline"])
def test_a_server_that_does_not_answer_is_left(other, way):
    other.ensure_connection()
    other.connection.patience = 0.2
    run = other.cursor().execute if way == "cursor" else lambda sql: other.queue(sql, [])()
    with pytest.raises(OperationalError, match=r"no answer within 0\.2 seconds"):
        run("SELECT pg_sleep(2)")
    assert not other.is_usable()


def test_a_web_threads_connection_ends_with_it():
    sessions = []

    def serve():
        connection.ensure_connection()
        sessions.append(connection.connection)

    connection_created.connect(close_with_thread)
    try:
        (thread := threading.Thread(target=serve)).start()
        thread.join()
    finally:
        connection_created.disconnect(close_with_thread)
    assert sessions[0].closed
