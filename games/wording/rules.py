"""The game explained to somebody who is asked to play it."""

from django.utils.translation import gettext as _

from games.engine.table import ColourLimit
from games.models import Seat
from games.wording.cards import all_of
from games.wording.players import seat_name
from games.wording.times import word_duration


def terms_of(seat: Seat) -> list[str]:
    """Return what an invitee would want to know of this game."""
    game = seat.game
    others = all_of(seat_name(other) for other in game.seat_list if other != seat)
    terms = [
        _("You would play against %(names)s.") % {"names": others},
        _("Time for each turn: %(duration)s.") % {"duration": word_duration(game.turn_seconds)},
    ]
    if game.weekend_zone:
        terms.append(_("Weekends do not count."))
    if game.play_on and len(game.seat_list) > 2:
        terms.append(_("When somebody has won, the others play on for the places."))
    if game.rules.colour_limit is ColourLimit.TABLE:
        terms.append(_("The limit on colours holds for the whole table, not for each player."))
    if game.public:
        terms.append(_("Anybody may watch, but nobody sees your hand."))
    return terms


def rules_in_short() -> list[str]:
    return [
        _("Be the first to build a row of one colour from 1 to 6, and you win."),
        _(
            "In your turn you may lay up to two cards. "
            "Draw one more than you laid, then discard one."
        ),
        _(
            "A joker stands for any card of its colour, a super joker for any but a 6. "
            "At most half of a row may be jokers."
        ),
        _(
            "Block another player’s row with its next number in a wrong colour. "
            "To get free, they need the right card and a second one of that number."
        ),
    ]
