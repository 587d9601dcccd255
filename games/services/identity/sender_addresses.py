"""Further addresses from which a household's replies count. A "yes" by mail adds one."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.models import ReplyToken, SenderAddress

MOST_KEPT = 5


def of(player: User) -> QuerySet[SenderAddress]:
    return SenderAddress.objects.filter(player=player.household_id)


@transaction.atomic
def add(player: User, address: str) -> None:
    """Add the address. The oldest ones make room."""
    SenderAddress.objects.get_or_create(player_id=player.household_id, address=address.lower())
    for oldest in of(player).reverse()[MOST_KEPT:]:
        oldest.delete()


@transaction.atomic
def remove(player: User, address: str) -> bool:
    """Return whether the player had it. The mails that offered it can no longer add it."""
    is_removed = bool(player.sender_addresses.filter(address=address).delete()[0])
    if is_removed:
        offers = ReplyToken.objects.filter(player__in=User.objects.household_of(player))
        offers.filter(address=address).update(question="", address="")
    return is_removed
