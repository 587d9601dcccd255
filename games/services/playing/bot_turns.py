"""Bots' turns. They think outside the game's lock."""

import random

from django.db import transaction

from games.bots.roster import Bot, choose
from games.engine.actions import Action
from games.engine.state import apply
from games.models import Game, Seat, Via
from games.services.background.leases import work_off
from games.services.playing.access import lock_game
from games.services.playing.play import append


def play_due_turns() -> int:
    return work_off(Game.objects.all(), play_turn, field="bot_due_at")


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
