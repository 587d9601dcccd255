"""How django-allauth starts a session here."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import User


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def pre_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse | None:
        if user.may_play:
            return None
        self.logout(request)
        return render(request, "account/suspended.html", {"player": user}, status=403)

    def login(self, request: HttpRequest, user: User) -> None:
        super().login(request, user)
        # allauth notes the address in the session, where erasing the account would not find it.
        request.session.pop("account_authentication_methods", None)

    def is_safe_url(self, url: str) -> bool:
        """allauth's own check raises on a malformed address, such as `//[`."""
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        return reverse("web:home")

    def add_message(
        self, request: HttpRequest, level: int, *args: Any, message: str = "", **kwargs: Any
    ) -> None:
        """Leave out allauth's stock messages, such as "signed in": the next page says as much."""
        if message:
            messages.add_message(request, level, message)

    def is_ajax(self, request: HttpRequest) -> bool:
        """Programs sign in through the API."""
        return False
