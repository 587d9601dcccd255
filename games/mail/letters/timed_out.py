"""Telling a player that the bot has played their turn."""

from django.utils.translation import gettext as _

from games.mail.blocks import Title
from games.mail.board import Board
from games.mail.holding import own_seat
from games.mail.letter import Letter, writes
from games.mail.subjects import about
from games.models import Delivery, EventKind, Seat, Via
from games.services.timekeeping.sweep import STRIKES_FOR_STAND_IN
from games.wording.cards import all_of
from games.wording.players import seat_names
from games.wording.story import tell_story


@writes(EventKind.TIMED_OUT)
def timed_out(delivery: Delivery) -> Letter | None:
    seat, event = own_seat(delivery), delivery.event
    if seat is None or seat.game.has_ended:
        return None
    if event.data["strikes"] != seat.strikes:
        return None  # the player is back, or a later timeout has a letter of its own

    played = seat.game.entries.filter(turn=event.turn or 0, seat=seat, via=Via.TIMEOUT)
    story = tell_story(played.seen_by(seat.number), seat_names(seat.game))
    return Letter(
        about(seat, _("The bot played for you")),
        [
            Title(_("Your time ran out")),
            _("So that the others need not wait, the bot played your turn. It %(deeds)s.")
            % {"deeds": all_of(passage.deeds for passage in story)},
            _what_comes_next(seat),
            Board(seat, delivery.key),
        ],
    )


def _what_comes_next(seat: Seat) -> str | None:
    if seat.stand_in == Seat.StandIn.TIMEOUTS and seat.place is None:
        return _("That was the third time in a row, so the bot now keeps your seat warm.")
    if seat.stand_in or seat.place is not None:
        return None  # the board tells
    if seat.strikes == STRIKES_FOR_STAND_IN - 1:
        return _("If you miss your next turn too, the bot keeps playing until you come back.")
    return _("You are still in the game, and the next turn is yours again.")
