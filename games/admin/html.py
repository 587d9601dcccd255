"""Links and badges."""

from typing import Any

from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from accounts.models import User


def page_url(model: type[Model], key: object) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[key])


def list_url(model: type[Model], **filters: Any) -> str:
    path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    return f"{path}?{urlencode(filters)}" if filters else path


def link(model: type[Model], key: object, label: object = "") -> str | None:
    return format_html('<a href="{}">{}</a>', page_url(model, key), label or key) if key else None


def player_link(player: User | None) -> str | None:
    return link(User, player.pk, player.name) if player else None


def badge(code: str, label: object) -> str:
    return format_html('<span class="badge {}">{}</span>', code, label)
