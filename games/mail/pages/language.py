"""The language of a page that knows its reader from a link."""

from contextlib import AbstractContextManager, nullcontext

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation


def speaking(language: str, request: HttpRequest) -> AbstractContextManager[None]:
    """Use the reader's language, unless this browser has switched to another."""
    has_switched = settings.LANGUAGE_COOKIE_NAME in request.COOKIES
    return nullcontext() if has_switched else translation.override(language)
