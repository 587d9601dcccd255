"""Lists are `{"results": [...], "next": URL or null}`."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response


class Pagination(CursorPagination):
    """Pages in the view's `ordering`, `page_size` rows at a time."""

    offset_cutoff = 1_000_000  # a cursor counts through equal values, and many players share points

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> Any:
        self.ordering, self.page_size = view.ordering, view.page_size
        page: list[Any] | None
        try:
            page = super().paginate_queryset(queryset, request, view)
        except (exceptions.NotFound, ValidationError, ValueError, OverflowError):
            raise exceptions.ValidationError({"cursor": _("This is no cursor of ours.")}) from None
        # Behind a proxy the request does not know the address that clients use.
        self.base_url = settings.MADN_BASE_URL + request.get_full_path()
        return page

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {
                "results": schema,
                "next": {"type": "string", "format": "uri", "nullable": True, "example": None},
            },
        }
