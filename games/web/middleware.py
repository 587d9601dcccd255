"""What holds for every page."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.services.errors import Conflict, Forbidden, NotFound, OverQuota, Refused
from games.web.locale import adopt_locale
from games.web.visits import signed_in

_STATUSES = {
    Forbidden: HTTPStatus.FORBIDDEN,
    NotFound: HTTPStatus.NOT_FOUND,
    Conflict: HTTPStatus.CONFLICT,
    OverQuota: HTTPStatus.TOO_MANY_REQUESTS,
}


class PageMiddleware:
    """Speaks the signed-in player's language, and turns a service's refusal into a page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            if not request.path.startswith("/api/") and (user := signed_in(request)):
                adopt_locale(request, user)
            return self.get_response(request)
        finally:
            timezone.deactivate()

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        statuses = (status for kind, status in _STATUSES.items() if isinstance(error, kind))
        status = next(statuses, HTTPStatus.BAD_REQUEST)
        template = "404.html" if status == HTTPStatus.NOT_FOUND else "403.html"
        response = render(request, template, {"detail": error.detail}, status=status)
        if isinstance(error, OverQuota):
            response["Retry-After"] = error.wait_seconds
        return response
