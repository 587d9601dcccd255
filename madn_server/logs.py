"""Log lines as text or JSON, with no token and no card in them."""

import json
import logging
import re
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from games.tokens import TOKEN_PATTERN

logger = logging.getLogger("madn_server.requests")

# Our own messages name none of these. Those of a database or a mail server may quote any.
_HIDDEN = re.compile(
    TOKEN_PATTERN
    + r"""
    | madn_[0-9a-f]{16,} | whsec_\S+        # API tokens and webhook secrets
    | [0-9a-f]{32,}                         # a game's secret or seed, a seat link's key
    | (?<=://)[^/\s@]+(?=@)                 # the user and password in a URL
    | \b(?:[RYGB][1-6J]|SJ)\b               # cards
    """,
    re.VERBOSE,
)


def scrub(text: str) -> str:
    return _HIDDEN.sub("***", text)


def route_of(request: HttpRequest) -> str:
    """Return the URL pattern that was asked for. The path itself may hold a token."""
    match = request.resolver_match
    return f"/{match.route}" if match else "(no route)"


class RouteFilter(logging.Filter):
    """Rewrites Django's own messages about a request, which name its path."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and isinstance(record.args, tuple):
            logged_path = request.path.encode("unicode_escape").decode()
            record.args = tuple(route_of(request) if a == logged_path else a for a in record.args)
        return True


class DisallowedHostFilter(logging.Filter):
    """Django's message comes with a traceback, and names a setting that hosts cannot change."""

    def filter(self, record: logging.LogRecord) -> bool:
        meta = getattr(getattr(record, "request", None), "META", {})
        record.msg = "Refused a request for the host %r, because MADN_BASE_URL is %s."
        record.args = (meta.get("HTTP_HOST"), settings.MADN_BASE_URL)
        record.exc_info = None
        return True


class TextFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        facts = "".join(f" {name}={value}" for name, value in _facts(record).items())
        return scrub(super().format(record) + facts)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": scrub(record.getMessage()),
            **_facts(record),
        }
        if record.exc_info:
            line["exception"] = scrub(self.formatException(record.exc_info))
        return json.dumps(line)


def _facts(record: logging.LogRecord) -> dict[str, Any]:
    return getattr(record, "facts", {})


class RequestLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.MADN_LOG_REQUESTS:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = self.get_response(request)
        facts = {
            "status": response.status_code,
            "ms": round((time.perf_counter() - start) * 1000),
            "client": request.META.get("REMOTE_ADDR"),
        }
        if request.resolver_match and (game := request.resolver_match.kwargs.get("game_id")):
            facts["game"] = scrub(game)
        logger.info("%s %s", request.method, route_of(request), extra={"facts": facts})
        return response
