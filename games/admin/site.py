"""The admin site: its way in, its menu and its front page."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, reverse
from django.utils.translation import gettext_lazy as _

from games.admin.front_page import front_page

MENU = ["Report", "Game", "User", "Message", "Delivery", "InboundMail", "LogEntry", "AuditEntry"]
# Of Django's own views these are used. The others look up any row by its key, or set passwords.
_OWN_VIEWS = {"index", "login", "logout", "app_list"}


class Desk(admin.AdminSite):
    site_header = site_title = _("Moderators’ desk")
    index_title = _("What needs attention")
    index_template = "admin/desk/front_page.html"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLResolver | URLPattern]:
        urls = super().get_urls()
        return [url for url in urls if isinstance(url, URLResolver) or url.name in _OWN_VIEWS]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        lists = {m["object_name"]: m for app in context["available_apps"] for m in app["models"]}
        return context | {"menu": [lists[name] for name in MENU if name in lists]}

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        return super().index(request, front_page(request))

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """Everybody signs in on the players' page, which limits guessing."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied
        target = request.GET.get("next", reverse("admin:index"))
        return redirect_to_login(target, settings.LOGIN_URL)
