"""What all lists and pages of the desk have in common. None of them can edit a row."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, re_path
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.admin.actions import AdminAction, action_view, toolbar
from games.models import ModerationAction

M = TypeVar("M", bound=Model)

MOST_COUNTED = 10_000
_WORD = "[a-z0-9_]{1,18}"  # any key or choice, and nothing that a database would choke on
_KEY = f"(?P<object_id>{_WORD})"

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class CappedPaginator(Paginator):  # type: ignore[type-arg]
    """Counting millions of rows takes seconds, and nobody pages that far."""

    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[:MOST_COUNTED].count()

    @property
    def is_capped(self) -> bool:
        return self.count == MOST_COUNTED


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """A list of rows and, with `page_template`, a page for each with its `moderation_actions`."""

    page_template = ""
    moderation_actions: ClassVar[Sequence[AdminAction]] = ()
    # Django lets a query string filter by any column, and `?secret__startswith=a` would spell out
    # a secret. Only these lookups are allowed, and those of the filters beside the list.
    lookups: ClassVar[Sequence[str]] = ()

    actions = None
    list_per_page = 50
    ordering: ClassVar[list[Any]] = ["-pk"]
    paginator = CappedPaginator
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = []

    def page(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """Return the context of a row's page."""
        return {}

    def heading(self, row: Any) -> str:
        return str(row)

    def check_rights(self, moderator: User, action: ModerationAction, row: Any) -> None:
        """Raise what the action's service would raise, so that no button leads to a refusal."""

    def search_filter(self, term: str) -> Q:
        """Return what a search for `term` finds."""
        return Q()

    def find(self, request: HttpRequest, object_id: str) -> Model:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row: Model | None = self.get_object(request, object_id)
        if row is None:
            raise Http404
        return row

    def page_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        row = self.find(request, object_id)
        context = {"toolbar": toolbar(self, request, row), **self.page(request, row)}
        return self.render(request, self.page_template, row, context)

    def render(
        self, request: HttpRequest, template: str, row: Model, context: dict[str, Any]
    ) -> HttpResponse:
        frame = {"opts": self.opts, "row": row, "title": self.heading(row)}
        return TemplateResponse(
            request, template, self.admin_site.each_context(request) | frame | context
        )

    def get_urls(self) -> list[URLPattern]:
        guard, name = self.admin_site.admin_view, f"{self.opts.app_label}_{self.opts.model_name}"
        urls = [path("", guard(self.changelist_view), name=f"{name}_changelist")]
        if self.page_template:
            page = guard(require_safe(self.page_view))
            urls.append(re_path(f"^{_KEY}/change/$", page, name=f"{name}_change"))
        for action in self.moderation_actions:
            route, given = f"^{_KEY}/{action.kind}/$", {"admin": self, "action": action}
            urls.append(re_path(route, guard(action_view), given, name=f"deed_{action.kind}"))
        return urls

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        term = search_term.strip()
        return queryset.filter(self.search_filter(term)) if term else queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        filters = (
            f"{each}__exact" if isinstance(each, str) else getattr(each, "parameter_name", "")
            for each in self.list_filter
        )
        return lookup in {*self.lookups, *filters} and bool(re.fullmatch(_WORD, value))

    def to_field_allowed(self, request: HttpRequest, to_field: str) -> bool:
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def players_matching(term: str) -> list[User]:
    """Return whoever has exactly this name or address."""
    return list(User.objects.with_address(term) if "@" in term else User.objects.named(term))


def show(
    **choices: "tuple[StrOrPromise, Callable[[], QuerySet[Any]]]",
) -> type[admin.SimpleListFilter]:
    """Make the filter `?show=…` from each choice's label and the function that finds its rows."""

    class Show(admin.SimpleListFilter):
        title = _("what needs attention")
        parameter_name = "show"

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(name, str(label)) for name, (label, _find) in choices.items()]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            chosen = choices.get(self.value() or "")
            return queryset.filter(pk__in=chosen[1]().values("pk")) if chosen else queryset

    return Show
