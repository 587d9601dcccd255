"""The reads that every move and every turn mail makes, in plain SQL."""

from typing import TYPE_CHECKING

from madn_server.plain_sql import Select

if TYPE_CHECKING:
    from allauth.account.models import EmailAddress

    from games import models

GAME: "Select[models.Game]" = Select("games.Game", "WHERE id = %s")
LOCKED_GAME: "Select[models.Game]" = Select("games.Game", "WHERE id = %s", lock="NO KEY UPDATE")
SEATS: "Select[models.Seat]" = Select(
    "games.Seat", "WHERE game_id = %s ORDER BY number", related="owner"
)
PAUSES: "Select[models.Pause]" = Select(
    "games.Pause",
    """WHERE ends_at > %s
       AND (player_id IS NULL OR player_id = %s) AND (game_id IS NULL OR game_id = %s)""",
)
# Locked, or deleting a webhook could fail the move that is queuing a post for it.
ENABLED_WEBHOOKS: "Select[models.Webhook]" = Select(
    "games.Webhook", "WHERE owner_id = %s AND enabled", lock="KEY SHARE"
)

QUEUED_DELIVERY: "Select[models.Delivery]" = Select(
    "games.Delivery", "WHERE this.id = %s AND fate = 'queued'", related="event"
)
ANY_EVENT: "Select[models.Event]" = Select(
    "games.Event", "WHERE game_id = %s AND kind = %s LIMIT 1"
)
ANY_MESSAGE: "Select[models.Message]" = Select("games.Message", "WHERE game_id = %s LIMIT 1")
LAST_MOVE_VIA: "Select[models.LogEntry]" = Select(
    "games.LogEntry",
    """WHERE game_id = %s AND seat_id = %s AND via IN (%s, %s, %s)
       ORDER BY number DESC LIMIT 1""",
)
LOG_FROM_TURN: "Select[models.LogEntry]" = Select(
    "games.LogEntry",
    "WHERE this.game_id = %s AND turn >= %s AND this.number <= %s ORDER BY this.number",
    related="seat",
)
LINK_REVOCATION: "Select[models.LinkRevocation]" = Select(
    "games.LinkRevocation", "WHERE player_id = %s"
)
REPLY_TOKEN: "Select[models.ReplyToken]" = Select("games.ReplyToken", "WHERE token = %s")
REACHABLE_ADDRESSES: "Select[EmailAddress]" = Select(
    "account.EmailAddress",
    """WHERE user_id = %s AND verified
       AND NOT EXISTS (SELECT 1 FROM games_bounce WHERE address = this.email)
       ORDER BY "primary" DESC, id""",
)
