"""A shorter way through the middleware for the routes on which programs play."""

from collections.abc import Callable
from typing import Any

from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponseBase
from django.urls import resolve

GAMES_API = "/api/v1/games/"


class ShortcutMiddleware:
    """Skips all middleware after it. These routes know no cookie and answer with no page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self._shortcut: Callable[[HttpRequest], Any] = convert_exception_to_response(_call_view)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        is_for_programs = request.path_info.startswith(GAMES_API)
        return self._shortcut(request) if is_for_programs else self.get_response(request)


def _call_view(request: HttpRequest) -> HttpResponseBase:
    match = request.resolver_match = resolve(request.path_info)
    response: HttpResponseBase = match.func(request, *match.args, **match.kwargs)
    return response.render() if hasattr(response, "render") else response
