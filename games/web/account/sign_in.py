"""Signing in by code, password or one-time link, and signing up."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from allauth.account.mixins import NextRedirectMixin, RedirectAuthenticatedUserMixin
from allauth.account.utils import perform_login
from allauth.core import context
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.generic import FormView

from accounts.clients import client_of
from accounts.codes import find_login_link
from accounts.errors import OverQuota
from accounts.forms import AddressField, CodeForm, Form, code_field, errors_on
from accounts.models import User
from accounts.names import MAX_NAME_LENGTH, tidy_name, validate_name
from accounts.rate_limits import CODE_MAILS, GUESSES
from accounts.zones import zone_names
from games.services.identity import sign_in

_PENDING_SIGN_UP = "sign_up"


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
            with errors_on(self):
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


class NameForm(Form):
    name = forms.CharField(
        label=_("Your name at the table"),
        help_text=_("Everyone can see it. A first name or a nickname is enough."),
        max_length=MAX_NAME_LENGTH,
        validators=[validate_name],
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )


class SignUpForm(NameForm):
    email = AddressField(help_text=_("Your turns are sent there. No other player sees it."))
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)  # set by a script

    def clean_name(self) -> str:
        if User.objects.named(self.cleaned_data["name"]).exists():
            raise forms.ValidationError(_("This name is taken."))
        return tidy_name(self.cleaned_data["name"])

    def clean_time_zone(self) -> str:
        if self.cleaned_data["time_zone"] in zone_names():
            return str(self.cleaned_data["time_zone"])
        return "Europe/Berlin" if translation.get_language() == "de" else "UTC"


class CodeAndNameForm(NameForm, CodeForm):
    """For when somebody else took the name while the code was on its way."""


class Step(RedirectAuthenticatedUserMixin, NextRedirectMixin, FormView):  # type: ignore[misc,type-arg]
    @property
    def invitation(self) -> str:
        """Whoever follows an invitation link is sent here with that link as `next`."""
        return self.get_next_url() or ""


class SignUp(Step):
    template_name = "account/signup.html"
    form_class = SignUpForm

    def get_initial(self) -> Any:
        return self.request.session.get(_PENDING_SIGN_UP, {})

    def get_context_data(self, **kwargs: Any) -> Any:
        is_closed = settings.MADN_SIGNUP == "invite" and not sign_in.admits(self.invitation)
        return super().get_context_data(
            by_invitation=is_closed, sends_mail=settings.MADN_SENDS_MAIL, **kwargs
        )

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        with errors_on(form):
            sign_in.send_code(form.cleaned_data["email"], client_of(self.request), self.invitation)
            self.request.session[_PENDING_SIGN_UP] = form.cleaned_data
            return redirect(self.passthrough_next_url(reverse("account_confirm_signup")))
        return self.form_invalid(form)


class ConfirmSignUp(Step):
    template_name = "account/confirm_signup.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.pending: dict[str, str] = request.session.get(_PENDING_SIGN_UP, {})
        if not self.pending:
            return redirect(self.passthrough_next_url(reverse("account_signup")))
        response: HttpResponseBase = super().dispatch(request, *args, **kwargs)
        return response

    def get_form_class(self) -> type[CodeForm]:
        is_taken = User.objects.named(self.pending["name"]).exists()
        return CodeAndNameForm if is_taken else CodeForm

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(
            email=self.pending["email"], name=self.pending["name"], **kwargs
        )

    def form_valid(self, form: CodeForm) -> HttpResponse:
        with errors_on(form):
            player = sign_in.redeem_code(
                self.pending["email"],
                form.cleaned_data["code"],
                client_of(self.request),
                self.invitation,
                name=form.cleaned_data.get("name", self.pending["name"]),
                language=translation.get_language(),
                time_zone=self.pending["time_zone"],
            )
            del self.request.session[_PENDING_SIGN_UP]
            response: HttpResponse = perform_login(self.request, player, None, self.get_next_url())
            return response
        return self.form_invalid(form)
