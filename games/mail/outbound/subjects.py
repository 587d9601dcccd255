"""The subject and headline of a mail that shows a game. They say whether its reader must act."""

from django.utils.translation import gettext as _

from games.mail.outbound.board import Board
from games.mail.outbound.letter import about
from games.models import Game, Seat
from games.wording.names import name_in_mail


def subject_of(board: Board, *, has_moved: bool = False) -> str:
    return about(board.seat, _news(board, has_moved=has_moved))


def headline(board: Board) -> str:
    """Return what the position asks of the reader or has brought them, if anything."""
    seat, you = board.seat, {"name": name_in_mail(board.seat)}
    if board.is_on_turn and not seat.bot:
        return _("Now discard a card") if board.must_discard else _("Your turn, %(name)s!") % you
    if _winners(seat) == [seat]:
        return _("You have won, %(name)s!") % you
    return _result(seat) if board.game.has_ended else ""


def _news(board: Board, *, has_moved: bool) -> str:
    seat, game = board.seat, board.game
    if board.is_on_turn and not seat.bot:
        return _("Please discard a card") if board.must_discard else _("Your turn")
    if game.has_ended or seat.place == 1:
        return _result(seat)
    if game.status == Game.Status.PAUSED:
        return _("Game paused")
    on_turn = game.seat_on_turn
    if on_turn is None:
        return _("Waiting for the others")
    if on_turn == seat:
        return _("A bot is playing for you") if seat.bot else _("Your reply")
    news = _("Move made, %(name)s is next") if has_moved else _("Waiting for %(name)s")
    return news % {"name": name_in_mail(on_turn)}


def _result(seat: Seat) -> str:
    winners = _winners(seat)
    if len(winners) != 1:
        return _("It’s a draw") if winners else _("Game over")
    if winners[0] == seat:
        return _("You have won")
    return _("%(name)s has won") % {"name": name_in_mail(winners[0])}


def _winners(seat: Seat) -> list[Seat]:
    return [other for other in seat.game.seat_list if other.place == 1]
