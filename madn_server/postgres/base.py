import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from django.db.backends.postgresql import base
from psycopg import IsolationLevel
from psycopg.errors import ConnectionTimeout

from madn_server.postgres.pipeline import Pipeline, Rows
from madn_server.postgres.session import Session

T = TypeVar("T")

# After waiting in vain for a connection, fail at once for this long, so that no queue builds up.
REST_SECONDS = 1
# A machine that vanishes in the middle of a transaction must not keep its games locked.
ABANDONED_AFTER_SECONDS = 60


class DatabaseWrapper(base.DatabaseWrapper):
    """`QUERY_SECONDS` among a database's settings limits how long any statement may take."""

    pool = None  # a thread keeps its connection: taking one from a pool costs a twentieth of a move
    _pipeline: Pipeline
    _has_failed = False
    _resting_until = 0.0

    def queue(self, sql: str, params: Sequence[Any]) -> Callable[[], Rows]:
        """Run a statement along with the next, or the commit, or when its rows are asked for."""
        self.close_if_health_check_failed()
        if self.connection is None:
            self.ensure_connection()
        self.validate_no_broken_transaction()
        with self.wrap_database_errors:
            return partial(self._sending, self._pipeline.add(sql, params))

    def get_new_connection(self, conn_params: dict[str, Any]) -> Session:
        if time.monotonic() < DatabaseWrapper._resting_until:
            raise ConnectionTimeout("it did not answer a moment ago")
        try:
            session = Session.connect(**conn_params)
        except ConnectionTimeout:
            DatabaseWrapper._resting_until = time.monotonic() + REST_SECONDS
            raise
        if seconds := self.settings_dict.get("QUERY_SECONDS"):
            session.patience = seconds + 1  # a server that works gives up first
        self.isolation_level = IsolationLevel.READ_COMMITTED
        self._pipeline, self._has_failed = Pipeline(session), False
        return session

    def init_connection_state(self) -> None:
        super().init_connection_state()
        limits = f"SET idle_in_transaction_session_timeout = '{ABANDONED_AFTER_SECONDS}s'"
        if seconds := self.settings_dict.get("QUERY_SECONDS"):
            limits += f"; SET statement_timeout = '{seconds}s'"
        self.connection.execute(limits)

    def is_usable(self) -> bool:
        """A new connection mends some errors: a standby's refusal to write, an outdated plan."""
        if self.connection is None or self.errors_occurred or self._has_failed:
            return False
        return bool(self.connection.is_open())

    def create_cursor(self, name: str | None = None) -> Any:
        if self._pipeline.waiting:
            self._sending(self._pipeline.send)
        return super().create_cursor(name)

    def _commit(self) -> None:
        if self.connection is not None and self._pipeline.waiting:
            self._sending(self._pipeline.add("COMMIT"))
        else:
            super()._commit()  # type: ignore[misc]

    def _rollback(self) -> None:
        self._has_failed |= self.errors_occurred  # which Django is about to forget
        if self.connection is not None:
            self._pipeline.waiting.clear()
        super()._rollback()  # type: ignore[misc]

    def _savepoint_rollback(self, sid: str) -> None:
        self._pipeline.waiting.clear()  # making the savepoint sent all that came before it
        self.needs_rollback = False
        super()._savepoint_rollback(sid)  # type: ignore[misc]

    def _sending(self, step: Callable[[], T]) -> T:
        """The error may be an earlier write's, so no handler of it can save the transaction."""
        try:
            with self.wrap_database_errors:
                return step()
        except BaseException:
            self.needs_rollback = self.in_atomic_block
            if self.connection is not None and self.connection.closed:
                self.close()
            raise
