"""Writing down, before a mail leaves, what a reply to it will mean."""

from typing import Any

from django.db import transaction

from games.mail.board import Board
from games.mail.letter import Letter
from games.models import Delivery, EventKind, ReplyToken


@transaction.atomic
def record_tokens(delivery: Delivery, letter: Letter) -> bool:
    """Record the letter's tokens. Return False if an earlier attempt gave one another meaning."""
    event = delivery.event
    if event.kind == EventKind.ACCOUNT:  # may go to an address that nobody has confirmed
        return True
    meanings: dict[str, dict[str, Any]] = {delivery.key: {"seat_id": event.seat_id}}
    meanings |= {board.token: _position(board) for board in letter.boards}
    meanings[delivery.key]["question"] = letter.question
    reader = {"player": event.recipient, "address": "" if event.recipient else delivery.address}
    for token, meaning in meanings.items():
        if not (earlier := ReplyToken.objects.filter(pk=token).first()):
            ReplyToken.objects.create(token=token, **meaning, **reader)
        elif any(getattr(earlier, field) != value for field, value in meaning.items()):
            transaction.set_rollback(True)
            return False
    return True


def _position(board: Board) -> dict[str, Any]:
    return {
        "seat_id": board.seat.pk,
        "turn": board.game.turn_number if board.is_on_turn else None,
        "version": board.game.version,
        "choices": [[str(action) for action in plan] for plan in board.plans],
    }
