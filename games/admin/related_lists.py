"""The short lists on a page, drawn with the columns of the change list that they lead to."""

from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst

from games.admin.html import list_url, page_url

ROWS_SHOWN = 10


@dataclass(frozen=True)
class RelatedList:
    title: str
    headers: list[str]
    rows: list[tuple[str, dict[str, Any]]]  # where the first cell leads, and the cells by column
    more_url: str


def related_list(
    request: HttpRequest,
    model: type[Model],
    title: str = "",
    *,
    without: str = "",
    among: QuerySet[Any] | None = None,
    **filters: Any,
) -> RelatedList | None:
    """Return the first rows that the model's list shows for `filters`, if the user may see any.

    An inline would show all of them, and only across one foreign key. `among` stands for filters
    that are no lookups. `without` names a column to leave out.
    """
    model_admin = admin.site.get_model_admin(model)
    if not model_admin.has_view_permission(request):
        return None
    rows = model_admin.get_queryset(request)
    rows = rows.filter(**filters) if among is None else rows.filter(pk__in=among.values("pk"))
    found = list(rows[: ROWS_SHOWN + 1])
    columns = [str(name) for name in model_admin.list_display if name != without]
    has_pages = model_admin.list_display_links is not None
    return RelatedList(
        title or str(capfirst(model._meta.verbose_name_plural)),
        [_header(model_admin, column) for column in columns],
        [
            (
                page_url(model, row.pk) if has_pages else "",
                {column: _cell(model_admin, row, column) for column in columns},
            )
            for row in found[:ROWS_SHOWN]
        ],
        list_url(model, **filters) if len(found) > ROWS_SHOWN else "",
    )


def _header(model_admin: Any, column: str) -> str:
    if method := getattr(model_admin, column, None):
        return str(method.short_description)
    return str(model_admin.model._meta.get_field(column).verbose_name)


def _cell(model_admin: Any, row: Model, column: str) -> Any:
    """Return what the template is to show, which it calls if it is a method."""
    if method := getattr(model_admin, column, None):
        return method(row)
    return getattr(row, f"get_{column}_display", None) or getattr(row, column)
