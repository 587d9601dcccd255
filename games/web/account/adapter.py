"""Where django-allauth meets the outbox, our limits and suspensions."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts.clients import client_of
from accounts.errors import OverQuota
from accounts.models import User
from accounts.rate_limits import GUESSES
from games.services.identity import sign_in
from games.services.notifying.outbox import AccountTopic, send_account_mail


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _(
            "This address and password do not go together. You can always sign in with a code."
        ),
        "incorrect_code": _("This code is wrong or too old."),
        "too_many_login_attempts": _("That was too many wrong codes. Please ask for a new one."),
    }

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        match template_prefix.rpartition("/")[2]:
            case "login_code":
                player = User.objects.with_address(email).get()
                send_account_mail(email, AccountTopic.SIGN_IN_CODE, player, code=context["code"])
            case "unknown_account":
                if sign_in.may_sign_up(email):
                    send_account_mail(email, AccountTopic.NO_ACCOUNT)
            case other:
                raise NotImplementedError(f"There is no letter for allauth's {other}.")

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        try:
            attempt = GUESSES.count(credentials["email"], client_of(request))
        except OverQuota as refusal:
            raise ValidationError(refusal.detail) from None
        player: User | None = super().authenticate(request, **credentials)
        if player:
            attempt.delete()
        return player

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
