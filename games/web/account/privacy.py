"""Downloading my data, and erasing my account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from accounts.models import User
from games.models import Game
from games.services.identity import privacy, wards
from games.web.account.forms import Form, refusals_on
from games.web.account.pages import done, for_players, posted


class ErasureForm(Form):
    confirmation = forms.CharField(widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, data: Any, player: User) -> None:
        super().__init__(data)
        self.fields["confirmation"].label = _("To be sure, type “%(name)s”") % {"name": player}


@for_players
def my_data(request: HttpRequest, player: User) -> HttpResponse:
    form = ErasureForm(posted(request, "erase"), player)
    if form.is_valid():
        with refusals_on(form):
            wards.require_own_account(player)
            privacy.erase_if_named(player, form.cleaned_data["confirmation"])
            logout(request)
            return done(request, _("Your account is erased. Thank you for playing!"), "web:home")
    context = {
        "erasure_form": form,
        "wards": player.wards.order_by("name_key"),
        "unfinished": Game.objects.of(player).unfinished().count(),
        "report_days": settings.MADN_KEEP_REPORT_DAYS,
    }
    return render(request, "account/privacy.html", context)


@require_GET
@for_players
def download(request: HttpRequest, player: User) -> HttpResponse:
    return JsonResponse(
        privacy.download(player),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": 'attachment; filename="madn-data.json"'},
    )
