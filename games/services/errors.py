"""Why a service did nothing: a stable code, and a sentence in the active language."""

from http import HTTPStatus

from django.utils.translation import gettext as _


class Refused(Exception):
    code: str
    status: HTTPStatus  # on a page and in the API alike

    def __init__(self, detail: str, code: str = "") -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code


class Invalid(Refused):
    code = "invalid"
    status = HTTPStatus.BAD_REQUEST


class Forbidden(Refused):
    code = "forbidden"
    status = HTTPStatus.FORBIDDEN


class NotFound(Refused):
    code = "not_found"
    status = HTTPStatus.NOT_FOUND


class Conflict(Refused):
    """The request is fine as such, but not as things stand."""

    code = "conflict"
    status = HTTPStatus.CONFLICT


class OverQuota(Refused):
    code = "throttled"
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, detail: str, wait_seconds: int) -> None:
        super().__init__(detail)
        self.wait_seconds = wait_seconds


def no_such_game() -> NotFound:
    return NotFound(_("There is no such game."))
