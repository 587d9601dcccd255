"""The language and time zone of a page."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation

from accounts.models import User


def adopt_locale(request: HttpRequest, player: User) -> None:
    """Use the player's zone, and their language unless this browser has switched to another."""
    timezone.activate(player.zone)
    if settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        translation.activate(player.language)
