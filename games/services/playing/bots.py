"""What the bots do in a stored game: their turns, and hints for players."""

import random

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.errors import Conflict, Forbidden, OverQuota
from games.bots.roster import Bot, choose
from games.engine.actions import Action, Draw, Move, Take
from games.engine.state import apply
from games.models import Game, Seat, Via
from games.services.access import lock_game
from games.services.background import process_due
from games.services.playing.play import append, require_active
from games.services.playing.ratings import is_rated
from games.services.rate_limits import Rate

HINT_RATE = Rate("hint", limit=20, seconds=60)


def play_due_turns() -> int:
    return process_due(Game.objects.all(), play_turn, field="bot_due_at")


def rest_of_turn(game: Game, seat: Seat, bot: Bot) -> list[Action]:
    """Return how `bot` would finish the seat's turn. It sees each card only once it is drawn."""
    state, log = game.state, game.entries.seen_by(seat.number)
    rng = random.Random()
    actions = []
    while (view := state.view(seat.number)).turn:
        actions.append(choose(bot, view, log, rng))
        state, move = apply(state, seat.number, actions[-1])
        log.append(move)
    return actions


def play_turn(game_id: str) -> None:
    """Play one turn, if it is a bot's."""
    seen = Game.objects.get(pk=game_id)
    seat = seen.seat_on_turn
    if seat is None or not seat.bot:
        return
    actions = rest_of_turn(seen, seat, Bot(seat.bot))
    with transaction.atomic():
        game = lock_game(game_id)
        seat = game.seat(seat.number)
        # Whoever changed any of these meanwhile has also set what is due now.
        if game.version == seen.version and game.status == Game.Status.ACTIVE and seat.bot:
            append(game, seat, actions, Via.BOT)


def hint(game: Game, seat: Seat) -> list[Action]:
    """Return the actions to make next: up to the first draw from the stock, or to the discard."""
    require_active(game)
    if is_rated(game):
        raise Forbidden(_("There are no hints in a rated game."), "rated_game")
    if game.turn_seat != seat.number:
        raise Conflict(_("It is not your turn."), "not_your_turn")
    if wait := HINT_RATE.count(seat.owner_id):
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
