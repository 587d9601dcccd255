import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.bots.roster import Bot
from games.engine.record import read_record
from games.models import Game, Seat
from games.services.playing.records import record_of
from games.services.seating import new_games
from tests.tables import fresh, pass_turn, play_out, start_game


def test_waiting_running_and_finished_games_agree_with_their_logs(ada, ben, capsys):
    new_games.create_game(ada, [ben])
    pass_turn(start_game(ada, ben), ada)
    finished = play_out(start_game(ada, Bot.EASY, ben))

    call_command("audit")

    assert capsys.readouterr().out == "All 3 games agree with their logs.\n"
    read_record(record_of(finished).to_json()).verify()


def swap_hands(game):
    game.snapshot["hands"].reverse()
    game.save()


def append_to_log(game, action="draw", **changes):
    game.log.create(
        number=3, turn=2, seat=game.seat(2), action=action, via="api", at=timezone.now()
    )
    Game.objects.filter(pk=game.pk).update(**changes)


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (swap_hands, "the stored state differs"),
        (lambda game: Game.objects.update(snapshot=None), "the stored state differs"),
        (lambda game: Game.objects.update(version=5), "it has 2 entries for version 5"),
        (lambda game: Game.objects.update(status="finished"), "its status is finished"),
        (lambda game: Game.objects.update(turn_seat=1), "the stored turn differs"),
        (lambda game: Seat.objects.update(place=1), "the stored places differ"),
        (lambda game: append_to_log(game, version=2), "the log is longer"),
        (lambda game: append_to_log(game, version=3), "another card was logged"),
        (lambda game: append_to_log(game, "discard R1", version=3), "move 3 by seat 2"),
    ],
)
def test_a_difference_is_reported(ada, ben, capsys, tamper, finding):
    game = fresh(pass_turn(start_game(ada, ben), ada))
    tamper(game)

    with pytest.raises(CommandError, match="1 of 1 games differ"):
        call_command("audit")

    report = capsys.readouterr().out
    assert report.startswith(f"{game.pk}: ")
    assert finding in report
