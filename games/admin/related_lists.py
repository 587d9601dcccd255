"""The short lists on a page, drawn with the columns of the long list that they lead to."""

from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import (
    display_for_field,
    display_for_value,
    label_for_field,
    lookup_field,
)
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst

from games.admin.html import list_url, page_url

ROWS_SHOWN = 10


@dataclass(frozen=True)
class Sheet:
    title: str
    headers: list[str]
    rows: list[tuple[str, dict[str, Any]]]  # where the first cell leads, and the cells by column
    more_url: str


def sheet(
    request: HttpRequest,
    model: type[Model],
    title: str = "",
    *,
    without: str = "",
    among: QuerySet[Any] | None = None,
    **filters: Any,
) -> Sheet | None:
    """Return the first rows that the model's list shows for `filters`, if the user may see any.

    `among` stands for filters that are no lookups. `without` names a column to leave out.
    """
    pages = admin.site.get_model_admin(model)
    if not pages.has_view_permission(request):
        return None
    rows = pages.get_queryset(request)
    rows = rows.filter(**filters) if among is None else rows.filter(pk__in=among.values("pk"))
    found = list(rows[: ROWS_SHOWN + 1])
    columns = [str(name) for name in pages.list_display if name != without]
    has_pages = pages.list_display_links is not None
    return Sheet(
        title or str(capfirst(model._meta.verbose_name_plural)),
        [str(label_for_field(name, model, pages)) for name in columns],
        [
            (page_url(model, row.pk) if has_pages else "", _cells(pages, row, columns))
            for row in found[:ROWS_SHOWN]
        ],
        list_url(model, **filters) if len(found) > ROWS_SHOWN else "",
    )


def _cells(pages: Any, row: Model, columns: list[str]) -> dict[str, Any]:
    found = {column: lookup_field(column, row, pages) for column in columns}
    return {
        column: display_for_field(value, field, "") if field else display_for_value(value, "")
        for column, (field, _, value) in found.items()
    }
