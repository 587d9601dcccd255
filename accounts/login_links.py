"""Links that sign a player in once, with no mail involved."""

import secrets

from accounts.models import OneTimeCode, User
from madn_server.links import absolute_url

_PURPOSE = "login link"


def login_link(player: User) -> str:
    key = secrets.token_hex(32)
    OneTimeCode.objects.issue(key, _PURPOSE, player)
    return absolute_url("account_login_link", key=key)


def find_login_link(key: str) -> OneTimeCode | None:
    return OneTimeCode.objects.find(key, _PURPOSE)
