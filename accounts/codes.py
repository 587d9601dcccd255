"""One-time codes: those that are mailed to prove an address, and the keys of sign-in links."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from allauth.account.adapter import get_adapter
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.errors import Invalid
from accounts.links import absolute_url
from accounts.models import OneTimeCode, User
from accounts.rate_limits import GUESSES

_PURPOSE = "login link"


def new_code(address: str, for_player: User | None = None) -> str:
    """Return a code that adds the address to `for_player`'s account, or else signs in with it."""
    code: str = get_adapter().generate_login_code()
    OneTimeCode.objects.issue(_bare(code), _purpose(address, for_player), for_player)
    return code


@contextmanager
def using_code(
    address: str, code: str, client: str, for_player: User | None = None
) -> Iterator[None]:
    """Run a transaction for whoever has the right code. If it fails, the code can be used again."""
    wrong_code = Invalid(_("This code is wrong or too old."), "wrong_code")
    with GUESSES.counting_failure(address, client):
        found = OneTimeCode.objects.find(_bare(code), _purpose(address, for_player))
        if found is None:
            raise wrong_code
    with transaction.atomic():
        if not found.use_up():
            raise wrong_code
        yield


def _bare(code: str) -> str:
    return re.sub(r"\W", "", code).upper()


def _purpose(address: str, player: User | None) -> str:
    return f"add {address.lower()} to {player.pk}" if player else f"sign in {address.lower()}"


def login_link(player: User) -> str:
    key = secrets.token_hex(32)
    OneTimeCode.objects.issue(key, _PURPOSE, player)
    return absolute_url("account_login_link", key=key)


def find_login_link(key: str) -> OneTimeCode | None:
    return OneTimeCode.objects.find(key, _PURPOSE)
