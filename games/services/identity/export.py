"""A copy of what is stored about a player.

Columns are named one by one, so that a new one cannot carry a hidden card, a secret or somebody
else's address out with it.
"""

from dataclasses import dataclass
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import Model
from django.utils import timezone

from accounts.models import ApiToken, User
from games import models
from games.services.identity.own_addresses import addresses_of

FORMAT = "madn-export/1"
_ACCOUNT = ["created_at", "last_login", "suspended_until", "suspended_for_good", "is_staff"]


@dataclass(frozen=True)
class Section:
    model: type[Model]
    whose: str  # the way from a row to the player, or to one of their addresses
    columns: str  # separated by spaces; `key=lookup` renames one

    def rows(self, owners: list[Any]) -> list[dict[str, Any]]:
        pairs = [column.split("=") for column in self.columns.split()]
        keys, lookups = [pair[0] for pair in pairs], [pair[-1] for pair in pairs]
        rows = self.model._base_manager.filter(**{f"{self.whose}__in": owners}).order_by("pk")
        return [dict(zip(keys, row, strict=True)) for row in rows.values_list(*lookups)]


BY_PLAYER = {
    "addresses": Section(EmailAddress, "user", "email primary"),
    "api_tokens": Section(ApiToken, "user", "name created_at last_used_at"),
    "webhooks": Section(models.Webhook, "owner", "url enabled created_at"),
    "seats": Section(
        models.Seat,
        "owner",
        "game seat=number status place stand_in strikes salt game_status=game__status"
        " created_at=game__created_at ended_at=game__ended_at",
    ),
    "moves": Section(models.LogEntry, "seat__owner", "game number action via at"),
    "pauses": Section(models.Pause, "player", "reason game starts_at ends_at"),
    "events": Section(models.Event, "recipient", "kind game turn created_at"),
    "deliveries": Section(
        models.Delivery,
        "event__recipient",
        "kind=event__kind game=event__game channel address fate detail settled_at",
    ),
    "replies": Section(
        models.InboundMail, "player", "game address=sender outcome reason received_at"
    ),
    "invitations_sent": Section(models.Invitation, "sender", "game=seat__game created_at"),
    "table_talk": Section(models.Message, "author", "game text created_at hidden_at"),
    "blocks": Section(models.PlayerBlock, "player", "player=blocked__name created_at"),
    "reports": Section(
        models.Report, "reporter", "subject reason comment game created_at resolved_at"
    ),
    "rating": Section(models.Rating, "player", "points games mu sigma"),
    "rating_changes": Section(models.RatingChange, "player", "game=seat__game before after"),
    "moderation": Section(models.AuditEntry, "player", "deed reason duration game at"),
    "deeds_as_moderator": Section(models.AuditEntry, "moderator", "deed game at"),
}
BY_ADDRESS = {
    "bounces": Section(models.Bounce, "address", "address detail created_at"),
    "invitations_received": Section(
        models.Invitation, "address", "game=seat__game address name language time_zone created_at"
    ),
}


def export(player: User) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "exported_at": timezone.now(),
        **_about(player),
        "wards": [_about(ward) for ward in player.wards.order_by("pk")],
    }


def _about(player: User) -> dict[str, Any]:
    own = [address.email for address in addresses_of(player)]
    sections = {name: section.rows([player]) for name, section in BY_PLAYER.items()}
    sections |= {name: section.rows(own) for name, section in BY_ADDRESS.items()}
    # Mail may have gone to a guardian or come from a stranger, and servers' errors quote addresses.
    for row in (*sections["deliveries"], *sections["replies"]):
        if row["address"].lower() not in own:
            row.update(dict.fromkeys(row.keys() & {"address", "detail"}))
    account = {
        "player_id": player.public_id,
        "guardian": player.guardian.name if player.guardian else None,
        "has_password": player.has_usable_password(),
        **{field: getattr(player, field) for field in (*User.PREFERENCES, *_ACCOUNT)},
    }
    return {"account": account, **sections}
