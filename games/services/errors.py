"""Why a service did nothing: a stable code, and a sentence in the active language."""

from django.utils.translation import gettext as _


class Refused(Exception):
    code: str

    def __init__(self, detail: str, code: str = "") -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code


class Invalid(Refused):
    code = "invalid"


class Forbidden(Refused):
    code = "forbidden"


class NotFound(Refused):
    code = "not_found"


class Conflict(Refused):
    """The request is fine as such, but not as things stand."""

    code = "conflict"


class OverQuota(Refused):
    code = "throttled"

    def __init__(self, detail: str, wait_seconds: int) -> None:
        super().__init__(detail)
        self.wait_seconds = wait_seconds


def no_such_game() -> NotFound:
    return NotFound(_("There is no such game."))
