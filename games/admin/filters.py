from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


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
