"""Limits on a request's body, and headers that would make Django raise."""

import re
from collections.abc import Callable
from http import HTTPStatus
from io import BytesIO
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string

_BOUNDARY = re.compile(r'(?i);\s*boundary=("[^";]*"|[^\s";]*)')
_ENCODED_PARAMETER = re.compile(r";[^,;*]*\*[^,;]*")


def clean_environ(environ: WSGIEnvironment) -> None:
    """Clean a request's headers. Django reads them before any middleware runs."""
    # Django would decode with whichever of Python's codecs is named as the charset. Ours is UTF-8.
    media_type, has_parameters, _ = (content_type := environ.get("CONTENT_TYPE", "")).partition(";")
    if has_parameters:
        boundary = _BOUNDARY.search(content_type)
        environ["CONTENT_TYPE"] = media_type + (boundary[0] if boundary else "")
    # Django raises on many a parameter in the form of RFC 2231, which no client has reason to send.
    if accept := environ.get("HTTP_ACCEPT"):
        environ["HTTP_ACCEPT"] = _ENCODED_PARAMETER.sub("", accept)
    # A cookie can spell NUL this way, and Postgres refuses to look for such a session.
    if cookies := environ.get("HTTP_COOKIE"):
        environ["HTTP_COOKIE"] = cookies.replace(r"\000", r"\040")
    is_unmeasured = environ.get("wsgi.input_terminated") and not environ.get("CONTENT_LENGTH")
    if is_unmeasured and environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
        _measure_body(environ)


class BodyLimitMiddleware:
    """Refuses a large body unread, and a broken form before an error page can trip over it.

    Django's own limit on size leaves out files, which it writes to disk.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if status := _refusal(request):
            return HttpResponse(render_to_string(f"{status.value}.html"), status=status)
        return self.get_response(request)


def _refusal(request: HttpRequest) -> HTTPStatus | None:
    path = request.path_info
    if path.startswith("/api/v1/"):  # has a parser of its own, and answers in JSON
        return None
    if int(request.META.get("CONTENT_LENGTH") or 0) > _most_bytes(path):
        return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    if not _is_mail_hook(path):  # whose signature may cover the unparsed body
        try:
            request.POST  # noqa: B018
        except (MultiPartParserError, SuspiciousOperation, TypeError):  # the last from RFC 2231
            return HTTPStatus.BAD_REQUEST
    return None


def _is_mail_hook(path: str) -> bool:
    return bool(settings.ANYMAIL) and path.startswith("/mail/hooks/")


def _most_bytes(path: str) -> int:
    return settings.MADN_MAX_HOOK_BYTES if _is_mail_hook(path) else settings.MADN_MAX_FORM_BYTES


def _measure_body(environ: WSGIEnvironment) -> None:
    """Django would take a chunked body for an empty one. One byte too many gets it refused."""
    body, room = BytesIO(), _most_bytes(environ["PATH_INFO"]) + 1
    while room and (chunk := environ["wsgi.input"].read(room)):
        room -= body.write(chunk)
    environ["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)
    environ["wsgi.input"] = body
