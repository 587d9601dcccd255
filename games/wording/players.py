"""What to call whoever sits in a seat."""

from django.utils.translation import gettext as _

from games.bots.roster import Bot
from games.models import Game, Seat


def bot_name(bot: Bot) -> str:
    names = {"easy": _("Easy Bot"), "steady": _("Steady Bot"), "strong": _("Strong Bot")}
    return names[bot]


def seat_name(seat: Seat) -> str:
    """Return a name that tells the seat from the others at its table."""
    if seat.owner:
        return seat.owner.name
    if seat.status != Seat.Status.TAKEN and hasattr(seat, "invitation") and seat.invitation.name:
        return seat.invitation.name
    if seat.status != Seat.Status.TAKEN or seat.stand_in:
        return _("Player %(number)d") % {"number": seat.number}
    name = bot_name(Bot(seat.bot))
    twins = [other for other in seat.game.seat_list if other.bot == seat.bot and not other.stand_in]
    return f"{name} {seat.number}" if len(twins) > 1 else name


def seat_names(game: Game) -> dict[int, str]:
    return {seat.number: seat_name(seat) for seat in game.seat_list}
