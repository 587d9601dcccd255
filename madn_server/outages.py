"""Telling a database that is away from a fault of our own."""

from django.db import InterfaceError, OperationalError
from psycopg.errors import IdleInTransactionSessionTimeout, ReadOnlySqlTransaction

RETRY_AFTER_SECONDS = 5


def is_outage(error: BaseException | None) -> bool:
    if isinstance(error, OperationalError | InterfaceError):
        return True
    # Django has no class of its own for these two.
    cause = error and error.__cause__
    return isinstance(cause, IdleInTransactionSessionTimeout | ReadOnlySqlTransaction)
