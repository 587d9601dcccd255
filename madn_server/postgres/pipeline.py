"""Prepared statements that travel to Postgres together, in libpq's pipeline mode.

psycopg's own pipeline sends each statement as it comes, which wakes the server as often as before.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import psycopg
from psycopg import abc
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import ExecStatus, Format, TransactionStatus
from psycopg.pq.abc import PGconn, PGresult
from psycopg.waiting import Wait

Rows = list[tuple[Any, ...]]

# psycopg's own is compiled, and Django's is not. Sessions run in UTC, so the two agree.
_TIMESTAMP = psycopg.adapters.types["timestamptz"].oid
_TIMESTAMP_LOADER: Any = psycopg.adapters.get_loader(_TIMESTAMP, Format.TEXT)


@dataclass(slots=True)
class _Statement:
    sql: str  # with %s for each value
    name: bytes
    transformer: abc.Transformer
    is_prepared: bool = False


@dataclass(slots=True)
class _Call:
    statement: _Statement
    values: Sequence[Any] = ()
    result: PGresult | None = None


class Pipeline:
    def __init__(self, session: psycopg.Connection[Any]) -> None:
        self._session = session
        self._context = session.cursor()  # only for its own copy of the adapters
        self._context.adapters.register_loader(_TIMESTAMP, _TIMESTAMP_LOADER)
        self._statements: dict[str, _Statement] = {}
        self.waiting: list[_Call] = []

    def add(self, sql: str, params: Sequence[Any] = ()) -> Callable[[], Rows]:
        """Queue a statement. Return a function that gives its rows, and sends it if need be."""
        statement = self._statement(sql)
        values = statement.transformer.dump_sequence(params, [PyFormat.TEXT] * len(params))
        self.waiting.append(call := _Call(statement, values))
        return lambda: self._rows(call)

    def send(self) -> None:
        """Run all that waits, in order and in one round trip, up to the first that fails."""
        calls, self.waiting = self.waiting, []
        pgconn = self._session.pgconn
        if not self._session.autocommit and pgconn.transaction_status == TransactionStatus.IDLE:
            calls.insert(0, _Call(self._statement("BEGIN")))
        for call in calls:
            if not call.statement.is_prepared:
                self._prepare(call.statement, len(call.values))
        messages = [(call.statement.name, call.values) for call in calls]
        results = self._exchange(pgconn.send_query_prepared, messages)
        for call, result in zip(calls, results, strict=True):
            call.result = result

    def _statement(self, sql: str) -> _Statement:
        if sql not in self._statements:
            name = b"madn_%d" % len(self._statements)
            self._statements[sql] = _Statement(sql, name, Transformer(self._context))
        return self._statements[sql]

    def _prepare(self, statement: _Statement, value_count: int) -> None:
        numbered = statement.sql % tuple(f"${n + 1}" for n in range(value_count))
        self._exchange(self._session.pgconn.send_prepare, [(statement.name, numbered.encode())])
        statement.is_prepared = True

    def _rows(self, call: _Call) -> Rows:
        if call.result is None:
            self.send()
        assert call.result is not None, "its transaction was rolled back"
        call.statement.transformer.set_pgresult(call.result)
        return call.statement.transformer.load_rows(0, call.result.ntuples, tuple)

    def _exchange(self, put: Callable[..., None], messages: Sequence[Any]) -> list[PGresult]:
        pgconn = self._session.pgconn
        try:
            pgconn.enter_pipeline_mode()
            for message in messages:
                put(*message)
            pgconn.pipeline_sync()
            results = self._session.wait(_results(pgconn))
            pgconn.exit_pipeline_mode()
        except BaseException:
            self._session.close()  # nobody could tell which answer belongs to which question
            raise
        for result in results:
            if result.status == ExecStatus.FATAL_ERROR:
                raise psycopg.errors.error_from_result(result)
        return results


def _results(pgconn: PGconn) -> abc.PQGen[list[PGresult]]:
    while pgconn.flush():
        yield Wait.RW
        pgconn.consume_input()
    results: list[PGresult] = []
    while True:
        while pgconn.is_busy():
            yield Wait.R
            pgconn.consume_input()
        result = pgconn.get_result()  # None stands between two statements
        if result is None:
            if pgconn.status == psycopg.pq.ConnStatus.BAD:
                raise psycopg.OperationalError("the connection is lost")
        elif result.status == ExecStatus.PIPELINE_SYNC:
            return results
        else:
            results.append(result)
