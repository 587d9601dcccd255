"""Signing in: allauth's pages for a code or a password, and ours for a one-time link."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from allauth.account.utils import perform_login
from allauth.core import context
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.clients import client_of
from accounts.login_links import find_login_link
from accounts.models import User
from games.services.errors import OverQuota
from games.services.identity.attempts import CODE_MAILS, GUESSES
from games.web.account.forms import AddressField, Form, code_field, refusals_on


class SignInForm(allauth_forms.LoginForm, Form):  # type: ignore[misc]
    """With the password left empty, allauth mails a code."""

    password = forms.CharField(
        label=_("Password"),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = AddressField()

    def clean(self) -> Any:
        if not self.errors and not self.cleaned_data["password"]:
            with refusals_on(self):
                CODE_MAILS.count(self.cleaned_data["login"], client_of(self.request))
        return super().clean()


class SignInCodeForm(allauth_forms.ConfirmLoginCodeForm, Form):  # type: ignore[misc]
    code = code_field()

    def clean_code(self) -> str:
        """allauth counts wrong codes in the session, where racing requests overwrite the count."""
        request = context.request
        try:
            with GUESSES.counting_failure(request.session.session_key, client_of(request)):
                return str(super().clean_code())
        except OverQuota as refusal:
            raise ValidationError(refusal.detail) from None


class SignIn(allauth_views.LoginView):  # type: ignore[misc]
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(sends_mail=settings.MADN_SENDS_MAIL, **kwargs)


class EnterCode(allauth_views.ConfirmLoginCodeView):  # type: ignore[misc]
    form_class = SignInCodeForm

    def get_form_kwargs(self) -> Any:
        """No code is right once the address that it went to has left the account."""
        login = self.stage.login
        still_holds = User.objects.with_address(login.email).first() == login.user
        return super().get_form_kwargs() | ({} if still_holds else {"code": ""})


sign_in = SignIn.as_view()
enter_code = EnterCode.as_view()
sign_out = allauth_views.LogoutView.as_view()


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def open_login_link(request: HttpRequest) -> HttpResponse:
    """Only a click uses the link up, so a chat program's preview cannot."""
    link = find_login_link(request.GET.get("key", ""))
    player = link.user if link else None
    response: HttpResponse
    if link and player and request.method != "POST":
        response = render(request, "account/login_link.html", {"player": player})
    elif link and player and link.use_up():
        target = reverse("admin:index") if player.is_staff else None
        response = perform_login(request, player, redirect_url=target)
    else:
        response = render(request, "account/login_link.html", status=410)
    # Not `no-referrer`: with that, browsers send `Origin: null` and the CSRF check fails.
    response["Referrer-Policy"] = "strict-origin"
    return response
