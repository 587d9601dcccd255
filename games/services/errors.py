"""The names under which callers of `play.submit` catch its errors. `accounts.errors` has them."""

from accounts.errors import Conflict, Forbidden, Invalid, NotFound, OverQuota, ServiceError

Refused = ServiceError

__all__ = ["Conflict", "Forbidden", "Invalid", "NotFound", "OverQuota", "Refused"]
