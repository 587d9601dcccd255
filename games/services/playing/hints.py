"""What the strong bot would do in a player's place."""

import random

from django.utils.translation import gettext as _

from games.bots.roster import Bot, choose
from games.engine.actions import Action, Draw, Move, Take
from games.models import Game, Seat
from games.services.errors import Conflict, Forbidden, OverQuota
from games.services.playing.play import require_active
from games.services.rates import Rate
from games.services.social.ratings import is_rated

RATE = Rate("hint", limit=20, seconds=60)


def hint(game: Game, seat: Seat) -> list[Action]:
    """Return the actions to make next: up to the first draw from the stock, or to the discard."""
    require_active(game)
    if is_rated(game):
        raise Forbidden(_("There are no hints in a rated game."), "rated_game")
    if game.turn_seat != seat.number:
        raise Conflict(_("It is not your turn."), "not_your_turn")
    if wait := RATE.count(seat.owner_id):
        raise OverQuota(_("That is a lot of hints. Try again in a minute."), wait)

    view, log = game.view(seat.number), game.entries.seen_by(seat.number)
    rng = random.Random(f"{game.pk}:{game.version}")  # asking again gives the same hint
    actions: list[Action] = []
    while view.turn and Draw() not in actions:
        action = choose(Bot.STRONG, view, log, rng)
        actions.append(action)
        log.append(Move(seat.number, action, view.table.top_discard if action == Take() else None))
        view = view.after(action)
    return actions
