"""What holds for every page: the reader's language and zone, and a page for a service's error."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation

from accounts.clients import signed_in
from accounts.errors import NotFound, OverQuota, ServiceError
from accounts.models import User


class PageMiddleware:
    """Speaks the signed-in player's language, and turns a service's refusal into a page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            if not request.path.startswith("/api/"):
                timezone.activate(settings.MADN_TIME_ZONE)
                if user := signed_in(request):
                    adopt_locale(request, user)
            return self.get_response(request)
        finally:
            timezone.deactivate()

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, ServiceError):
            return None
        template = "404.html" if isinstance(error, NotFound) else "403.html"
        response = render(request, template, {"detail": error.detail}, status=error.status)
        if isinstance(error, OverQuota):
            response["Retry-After"] = error.wait_seconds
        return response


def adopt_locale(request: HttpRequest, player: User) -> None:
    """Use the player's zone, and their language unless this browser has switched to another."""
    timezone.activate(player.zone)
    if settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        translation.activate(player.language)
