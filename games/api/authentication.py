"""`Authorization: Bearer TOKEN`."""

from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import NotAuthenticated, PermissionDenied
from rest_framework.request import Request

from accounts.models import ApiToken, User


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = ApiToken.objects.authenticate(secret.strip())
        if token is None:
            raise NotAuthenticated(_("This token is unknown or was revoked."))
        if request.headers.get("Accept-Language", "*") == "*":
            translation.activate(token.user.language)
        if not token.user.may_play:
            raise PermissionDenied(_("This account is suspended."))
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
