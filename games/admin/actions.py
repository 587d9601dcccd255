"""The moderators' actions. Each is a page that asks for a reason and then calls a service."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.utils.translation import gettext as _

from accounts.clients import player_of
from accounts.errors import Conflict, Forbidden, Invalid
from games.admin.forms import ReasonForm
from games.admin.html import page_url
from games.models import ModerationAction
from games.services.moderation.rights import FOR_ADMINISTRATORS

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from games.admin.base import DeskAdmin


@dataclass(frozen=True)
class AdminAction:
    deed: ModerationAction
    service: Callable[..., None]  # takes the moderator, the row's key and the form's fields
    explanation: "StrOrPromise"  # what will happen, and who will read the reason
    applies: Callable[[Any], object] = bool
    form: type[ReasonForm] = ReasonForm
    is_grave: bool = False


@dataclass
class Toolbar:
    buttons: list[tuple[AdminAction, str]] = field(default_factory=list)
    why_not_more: str = ""


def deed_url(request: HttpRequest, deed: ModerationAction, row: Model) -> str:
    """Return the deed's page, which leads back to the current one."""
    path = reverse(f"admin:deed_{deed}", args=[row.pk])
    return f"{path}?{urlencode({'next': request.path})}"


def toolbar(admin: "DeskAdmin", request: HttpRequest, row: Model) -> Toolbar:
    bar = Toolbar()
    for offer in admin.offers:
        if not offer.applies(row):
            continue
        try:
            admin.check_rights(player_of(request), offer.deed, row)
        except Forbidden as refusal:
            if offer.deed not in FOR_ADMINISTRATORS:
                bar.why_not_more = refusal.detail
        else:
            bar.buttons.append((offer, deed_url(request, offer.deed, row)))
    return bar


def deed_view(
    request: HttpRequest, object_id: str, admin: "DeskAdmin", offer: AdminAction
) -> HttpResponse:
    moderator, row = player_of(request), admin.find(request, object_id)
    admin.check_rights(moderator, offer.deed, row)
    back = request.GET.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)):
        back = page_url(type(row), row.pk)

    form = offer.form(row, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            offer.service(moderator, row.pk, **form.cleaned_data)
        except (Conflict, Invalid) as refusal:
            form.add_error(None, refusal.detail)
        else:
            messages.success(request, _("Done: %(deed)s.") % {"deed": offer.deed.label})
            return redirect(back)
    context = {"title": offer.deed.label, "subtitle": admin.heading(row), "back": back}
    return admin.render(
        request, "admin/desk/deed.html", row, context | {"offer": offer, "form": form}
    )
