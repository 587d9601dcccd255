"""Statements that wait for company behave as if they had run at once."""

from contextlib import suppress

import pytest
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction
from django.db.transaction import TransactionManagementError

from games.models import NeverInvite
from madn_server import plain_sql
from madn_server.postgres.pipeline import Pipeline
from tests.api.client import Api
from tests.tables import at_once, start_game

pytestmark = pytest.mark.usefixtures("committing_db")

BY_DIGEST = plain_sql.Select("games.NeverInvite", "WHERE digest = %s")


def write(digest):
    plain_sql.append(NeverInvite(digest))


def committed():
    """What another connection sees."""
    return at_once(lambda: sorted(NeverInvite.objects.values_list("pk", flat=True)))[0]


def test_outside_a_transaction_a_write_does_not_wait():
    write("a")
    assert committed() == ["a"]


def test_a_write_is_seen_by_its_own_transaction_and_by_others_after_the_commit():
    with transaction.atomic():
        write("a")
        assert NeverInvite.objects.count() == 1
        write("b")
        assert BY_DIGEST("b") == [NeverInvite("b")]
        write("c")
        assert committed() == []
    assert committed() == ["a", "b", "c"]


def test_a_rollback_takes_what_waits_and_what_was_sent():
    with transaction.atomic():
        write("sent")
        BY_DIGEST("sent")
        write("waiting")
        transaction.set_rollback(True)
    write("later")
    assert committed() == ["later"]


def test_a_savepoint_takes_only_its_own_writes():
    with transaction.atomic():
        write("before")
        with suppress(KeyError), transaction.atomic():
            write("undone")
            raise KeyError
        with pytest.raises(IntegrityError), transaction.atomic():
            write("before")
        write("after")
    assert committed() == ["after", "before"]


def test_a_write_that_fails_with_the_commit_fails_the_whole_transaction():
    announced = []

    @transaction.atomic
    def write_twice():
        transaction.on_commit(lambda: announced.append(True))
        write("a")
        write("a")

    with pytest.raises(IntegrityError):
        write_twice()
    write("later")
    assert (committed(), announced) == (["later"], [])


def test_catching_an_earlier_writes_error_commits_and_announces_nothing():
    announced = []
    with transaction.atomic():
        transaction.on_commit(lambda: announced.append(True))
        write("a")
        write("a")
        with suppress(IntegrityError), transaction.atomic():
            pass
    assert (committed(), announced) == ([], [])


def test_a_statement_that_cannot_be_prepared_fails_the_whole_transaction():
    with transaction.atomic():
        write("a")
        with suppress(ProgrammingError):
            plain_sql.Select("games.NeverInvite", "WHERE nonsense")()
        with pytest.raises(TransactionManagementError):
            write("b")
    assert committed() == []


def test_ctrl_c_during_a_commit_stays_what_it_is(monkeypatch):
    def interrupt(pgconn):
        monkeypatch.undo()
        raise KeyboardInterrupt

    write("a")
    monkeypatch.setattr("madn_server.postgres.pipeline._results", interrupt)
    with pytest.raises(KeyboardInterrupt), transaction.atomic():
        write("b")
    assert BY_DIGEST("a") == [NeverInvite("a")]


@pytest.mark.parametrize("text", ["'; --", "%s $1 \\", "Jörg 🃏", ""])
def test_text_stays_text(text):
    write(text)
    assert BY_DIGEST(text) == [NeverInvite(text)]


@pytest.mark.parametrize("text", ["a\0b", "x" * 3_000_000], ids=["NUL", "more than one packet"])
def test_a_value_that_does_not_fit_is_an_error_and_spoils_nothing(text):
    with pytest.raises(DataError):
        write(text)
    assert BY_DIGEST("a") == []


def test_a_move_takes_three_round_trips_and_the_end_of_a_turn_five(ada, ben, monkeypatch):
    game, api = start_game(ada, ben), Api(ada)
    api.get("me/")  # a token's first use in an hour is noted
    trips, send = [], Pipeline.send
    monkeypatch.setattr(Pipeline, "send", lambda self: (trips.append(1), send(self)))
    monkeypatch.setattr(connection, "create_cursor", None)  # so the ORM runs nothing
    assert (api.move(game, "draw").status_code, len(trips)) == (200, 3)
    assert (api.move(game, "discard auto", version=1).status_code, len(trips)) == (200, 3 + 5)
    monkeypatch.undo()
