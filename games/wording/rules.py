"""The rules and their variants, as forms, pages and mail describe them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.table import MIN_PLAYERS, ColourLimit, Rules
from games.models import Seat
from games.wording.names import all_of, seat_name
from games.wording.times import word_duration

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Variant:
    """A rule option set to something other than its default."""

    option: str
    value: object
    checkbox: str  # its name on the form for a new game
    label: "StrOrPromise"
    help_text: "StrOrPromise"
    tag: "StrOrPromise"  # among a game's terms
    sentence: "StrOrPromise"  # in an invitation
    min_players: int = MIN_PLAYERS  # with fewer it changes nothing
    is_house_rule: bool = False


VARIANTS = [
    Variant(
        "play_on",
        True,
        checkbox="play_on",
        label=gettext_lazy("Play on for places"),
        help_text=gettext_lazy(
            "With three or four players, the others go on after the first has won."
        ),
        tag=gettext_lazy("play on for places"),
        sentence=gettext_lazy("When somebody has won, the others play on for the places."),
        min_players=3,
    ),
    Variant(
        "colour_limit",
        ColourLimit.TABLE,
        checkbox="table_limit",
        label=gettext_lazy("Limit the colours for the whole table"),
        help_text=gettext_lazy(
            "Three players then share three colours, and four players only two. "
            "Beware: about a third of such four-player games get stuck and end in a draw."
        ),
        tag=gettext_lazy("colour limit for the whole table"),
        sentence=gettext_lazy(
            "The limit on colours holds for the whole table, not for each player."
        ),
        is_house_rule=True,
    ),
]


def variants_of(rules: Rules) -> list[Variant]:
    return [variant for variant in VARIANTS if getattr(rules, variant.option) == variant.value]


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
    players = len(game.seat_list)
    terms += [str(each.sentence) for each in variants_of(game.rules) if players >= each.min_players]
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
