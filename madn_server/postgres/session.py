"""A connection that notices when its server has gone, or hangs."""

import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")


class Session(psycopg.Connection[Any]):
    # Seconds to wait for any answer. A server that hangs enforces no timeout of its own.
    patience: float | None = None

    def is_open(self) -> bool:
        """Take no round trip: a server that ends a connection says so, or hangs up."""
        try:
            self.pgconn.consume_input()  # its last words, if any
            self.pgconn.consume_input()  # and the end of the stream
        except psycopg.OperationalError:
            return False
        return True

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        exchange = self._cut_short(gen, time.monotonic() + self.patience) if self.patience else gen
        return super().wait(exchange, *args, **kwargs)

    def _cut_short(self, exchange: PQGen[T], deadline: float) -> PQGen[T]:
        """psycopg resumes an exchange several times a second, even while nothing is ready."""
        try:
            wanted = next(exchange)
            while (ready := (yield wanted)) or time.monotonic() < deadline:
                wanted = exchange.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result
        self.close()
        raise psycopg.OperationalError(f"no answer within {self.patience:g} seconds")
