"""The mail that asks a player to agree to a draw."""

from games.mail.outbound.board import Board
from games.mail.outbound.elements import Title
from games.mail.outbound.letter import Letter, about
from games.mail.outbound.staleness import own_seat
from games.mail.reply_tokens import DRAW_QUESTION
from games.models import Delivery, Seat
from games.services.playing import draws
from games.wording.draws import word_proposal


def proposed(delivery: Delivery) -> Letter | None:
    seat = own_seat(delivery)
    if seat is None or not _is_asked(seat, delivery):
        return None
    news = word_proposal(draws.agreed_seats(seat.game))
    board = Board(seat, delivery.key, draw_first=True)
    return Letter(about(seat, news), [Title(news), board], question=DRAW_QUESTION)


def _is_asked(seat: Seat, delivery: Delivery) -> bool:
    """Whether a proposal waits for the seat, and no later event asks for the same answer."""
    game, event = seat.game, delivery.event
    if not (draws.may_agree(seat) and draws.agreed_seats(game)):
        return False
    later = game.events.filter(kind=event.kind, seat=seat, pk__gt=event.pk)
    return seat in draws.awaited_seats(game) and not later.exists()
