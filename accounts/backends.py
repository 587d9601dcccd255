from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.http import HttpRequest

from accounts.models import User


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        """Refuse Django's own login forms, which send a `username` and have no rate limit."""
        return super().authenticate(request, **credentials) if "email" in credentials else None

    def user_can_authenticate(self, user: User) -> bool:
        """Django asks this of a session at every request, so a suspension works at once."""
        return user.may_play
