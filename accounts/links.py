"""Absolute URLs, for links that leave the server. They follow MADN_BASE_URL, not the request."""

from django.conf import settings
from django.urls import reverse


def absolute_url(name: str, *args: object, key: str = "") -> str:
    """A key goes into the query, since logs and error reports name a request by its path."""
    return settings.MADN_BASE_URL + reverse(name, args=args, query={"key": key} if key else None)
