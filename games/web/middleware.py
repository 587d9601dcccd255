"""What holds for every page."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.clients import signed_in
from games.services.errors import NotFound, OverQuota, Refused
from games.web.locale import adopt_locale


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
        template = "404.html" if isinstance(error, NotFound) else "403.html"
        response = render(request, template, {"detail": error.detail}, status=error.status)
        if isinstance(error, OverQuota):
            response["Retry-After"] = error.wait_seconds
        return response
