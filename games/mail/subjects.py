"""Subject lines. Mail programs that thread by subject need them to stay the same in a game."""

from django.utils.translation import gettext as _

from games.models import Seat
from games.wording.cards import all_of
from games.wording.players import seat_name

REPLY_PREFIX = "Re: "  # which such programs skip, in any language


def game_title(seat: Seat) -> str:
    """Return "game with Ben and Lena (k3v9)", which tells the seat's game from its owner's rest."""
    others = all_of(seat_name(other) for other in seat.game.seat_list if other != seat)
    return _("game with %(names)s (%(id)s)") % {"names": others, "id": seat.game_id[:4]}


def about(seat: Seat, news: str) -> str:
    return f"{news} – {game_title(seat)}"


def turn_subject(seat: Seat) -> str:
    return about(seat, _("Your turn"))


def result_subject(seat: Seat) -> str:
    return about(seat, _("Result"))


def for_ward(name: str, subject: str) -> str:
    """Tell a guardian whose mail this is."""
    prefix = REPLY_PREFIX if subject.startswith(REPLY_PREFIX) else ""
    return f"{prefix}{name}: {subject.removeprefix(prefix)}"
