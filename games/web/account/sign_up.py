"""Signing up. Until the code comes back, what was typed lives only in the visitor's session.

allauth would make the account first. Its name would then be taken, which shows anyone that the
address had no account, and a stranger's sign-up would stand in the way of the address's owner.
"""

from typing import Any

from allauth.account.mixins import NextRedirectMixin, RedirectAuthenticatedUserMixin
from allauth.account.utils import perform_login
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.generic import FormView

from accounts.clients import client_of
from accounts.models import User
from accounts.names import MAX_NAME_LENGTH, tidy_name, validate_name
from accounts.zones import zone_names
from games.services.identity import sign_in
from games.web.account.forms import AddressField, CodeForm, Form, refusals_on

_PENDING = "sign_up"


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
        return self.request.session.get(_PENDING, {})

    def get_context_data(self, **kwargs: Any) -> Any:
        is_closed = settings.MADN_SIGNUP == "invite" and not sign_in.admits(self.invitation)
        return super().get_context_data(
            by_invitation=is_closed, sends_mail=settings.MADN_SENDS_MAIL, **kwargs
        )

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        with refusals_on(form):
            sign_in.send_code(form.cleaned_data["email"], client_of(self.request), self.invitation)
            self.request.session[_PENDING] = form.cleaned_data
            return redirect(self.passthrough_next_url(reverse("account_confirm_signup")))
        return self.form_invalid(form)


class ConfirmSignUp(Step):
    template_name = "account/confirm_signup.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.pending: dict[str, str] = request.session.get(_PENDING, {})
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
        with refusals_on(form):
            player = sign_in.redeem_code(
                self.pending["email"],
                form.cleaned_data["code"],
                client_of(self.request),
                self.invitation,
                name=form.cleaned_data.get("name", self.pending["name"]),
                language=translation.get_language(),
                time_zone=self.pending["time_zone"],
            )
            del self.request.session[_PENDING]
            response: HttpResponse = perform_login(self.request, player, None, self.get_next_url())
            return response
        return self.form_invalid(form)
