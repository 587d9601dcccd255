"""Requests are JSON of a bounded size and depth, and answers are JSON whatever was asked for."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.utils.json import strict_constant

MAX_DEPTH = 8


class TooLarge(APIException):
    status_code = 413


class BoundedJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        limit = settings.MADN_MAX_REQUEST_BYTES
        body = stream.read(limit + 1)
        if len(body) > limit:
            raise TooLarge(_("A request may have at most %(limit)d bytes.") % {"limit": limit})
        try:
            data = json.loads(body, parse_constant=strict_constant)
            _check(data, MAX_DEPTH)
        except RecursionError:
            raise ParseError(
                _("JSON may be nested at most %(limit)d deep.") % {"limit": MAX_DEPTH}
            ) from None
        except ValueError as error:
            raise ParseError(_("This is not valid JSON: %(why)s") % {"why": error}) from None
        return data


def _check(value: Any, depth_left: int) -> None:
    """Refuse what no field could store: too deep a structure, or half a surrogate pair."""
    if isinstance(value, str):
        value.encode()
    elif isinstance(value, dict | list):
        if not depth_left:
            raise RecursionError
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth_left - 1)


class AlwaysJSON(DefaultContentNegotiation):
    """`curl -d` labels its body as a form. No cookie signs a request, so that is safe to accept."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
