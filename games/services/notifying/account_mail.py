"""Mail about an account, as opposed to mail about a game."""

from enum import StrEnum
from typing import Any

from django.utils import translation

from accounts.models import User
from games.models import EventKind
from games.services.notifying.outbox import tell


class Topic(StrEnum):
    SIGN_IN_CODE = "sign_in_code"
    SIGN_UP_CODE = "sign_up_code"
    ADDRESS_CODE = "address_code"
    NO_ACCOUNT = "no_account"
    ADDRESS_IN_USE = "address_in_use"
    ADDRESS_ADDED = "address_added"
    ADDRESS_REMOVED = "address_removed"
    PASSWORD_CHANGED = "password_changed"  # noqa: S105
    WARD_LEFT = "ward_left"


def write_to(address: str, topic: Topic, player: User | None = None, **facts: Any) -> None:
    """Queue a mail to an address. Its fate shows on the account of `player`."""
    language = translation.get_language()  # for when there is no player to go by
    tell(player, EventKind.ACCOUNT, address=address, topic=topic, language=language, **facts)


def notify(player: User, topic: Topic, **facts: Any) -> None:
    """Tell of a change that an intruder might have made, whose address may be the main one now."""
    for address in player.addresses():
        write_to(address, topic, player, **facts)
