"""Links that sign a player in once, with no mail involved."""

import secrets

from django.conf import settings
from django.urls import reverse

from accounts.models import OneTimeCode, User

_PURPOSE = "login link"


def login_link(player: User) -> str:
    key = secrets.token_hex(32)
    OneTimeCode.objects.issue(key, _PURPOSE, player)
    # In the query, since logs name a request by its path.
    return settings.MADN_BASE_URL + reverse("account_login_link", query={"key": key})


def find_login_link(key: str) -> OneTimeCode | None:
    return OneTimeCode.objects.find(key, _PURPOSE)
