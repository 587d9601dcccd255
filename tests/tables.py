"""Stored games for tests."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connections, transaction
from django.utils import timezone

from accounts.models import User
from games.bots.roster import Bot
from games.engine.notation import parse_wish
from games.mail.outbound.send import send_due_mail
from games.models import Delivery, Event, Game, Heartbeat, Via
from games.services.access import lock_game
from games.services.playing import play, progress
from games.services.playing.bots import play_due_turns, rest_of_turn
from games.services.seating import lobby, new_games
from games.services.timekeeping.sweep import sweep


def fresh(game):
    return Game.objects.get(pk=game.pk)


def start_game(creator, *opponents, position=None, **terms):
    """Return a running game in which it is the creator's turn, and nothing was played yet.

    With a `position` from `tests.positions` the table is that, and the log does not replay.
    """
    while True:
        with transaction.atomic():
            game = new_games.create_game(creator, opponents, new_games.Terms(**terms))
            for opponent in opponents:
                if isinstance(opponent, User):
                    game = lobby.join(game.pk, opponent)
            if game.turn_seat == 1:
                break
            transaction.set_rollback(True)
    Delivery.objects.filter(event__game=game, event__kind="invited").delete()
    if position:
        with transaction.atomic():
            progress.store_state(lock_game(game.pk), position)
    return fresh(game)


def move(game, player, *actions, via=Via.API):
    """Make a move on the game's current version."""
    return play.submit(game.pk, player, fresh(game).version, [*map(parse_wish, actions)], via)


def pass_turn(game, player):
    return move(game, player, "draw", "discard auto")


def play_out(game):
    """Let the people play like the steady bot until the game has ended."""
    while seat := (game := fresh(game)).seat_on_turn:
        if seat.bot:
            play_due_turns()
            continue
        with transaction.atomic():
            game = lock_game(game.pk)
            seat = game.seat_on_turn
            play.append(game, seat, rest_of_turn(game, seat, Bot.STEADY), Via.API)
    return game


def wait(clock, duration):
    """Send the mail that is due, let time pass with the service up, then sweep."""
    if duration:
        send_due_mail()
    clock.shift(duration)
    Heartbeat.objects.update(at=timezone.now())
    sweep()


def events(player, kind):
    return list(Event.objects.filter(recipient=player, kind=kind).order_by("pk"))


def at_once(*calls):
    """Run the calls in threads that start together, and return their results."""
    barrier = Barrier(len(calls))

    def run(call):
        try:
            connections["default"].ensure_connection()
            barrier.wait()
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
