"""Deadlines, reminders and stand-ins."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.errors import Conflict
from games.bots.roster import Bot
from games.models import Game
from games.services.playing.bots import play_due_turns
from games.services.seating import lobby, new_games
from games.services.timekeeping.sweep import sweep
from tests.api.client import Api, problem
from tests.conftest import MONDAY_NOON
from tests.mail.sent import deliver
from tests.tables import at_once, events, fresh, move, pass_turn, start_game, wait

DAY, HOUR, SECOND = timedelta(days=1), timedelta(hours=1), timedelta(seconds=1)


@pytest.fixture
def game(clock, ada, ben):
    return start_game(ada, ben)


def channels(game):
    return {entry.via for entry in game.log.all()}


def miss_turn(clock, game, opponent):
    wait(clock, 3 * DAY)
    pass_turn(game, opponent)


def test_the_sweep_alone_enforces_the_deadline(game, ada, ben, clock):
    assert game.deadline == MONDAY_NOON + 3 * DAY
    wait(clock, 3 * DAY - SECOND)
    deliver()
    clock.shift(SECOND)
    assert Api(ben).get(f"games/{game.pk}/").json()["version"] == 0

    sweep()

    game = fresh(game)
    assert (game.turn_seat, game.deadline) == (2, MONDAY_NOON + 6 * DAY)
    assert channels(game) == {"timeout"}
    assert [event.turn for event in events(ada, "timed_out")] == [1]
    assert len(events(ben, "turn")) == 1


def test_the_stand_in_finishes_a_turn_that_was_begun(game, ada, clock):
    move(game, ada, "draw")
    assert fresh(game).deadline == game.deadline

    wait(clock, 3 * DAY)

    assert [(e.action.split()[0], e.via) for e in game.log.all()] == [
        ("draw", "api"),
        ("discard", "timeout"),
    ]


def test_a_late_move_that_beats_the_sweep_counts(game, ada, clock):
    clock.shift(4 * DAY)
    pass_turn(game, ada)
    sweep()

    assert channels(game) == {"api"}
    assert fresh(game).seat(1).strikes == 0


def test_reminders_come_at_half_time_and_near_the_end_once_each(game, ada, clock):
    times = []
    for hour in range(1, 72):
        wait(clock, HOUR)
        sweep()
        times += [hour] * (len(events(ada, "reminder")) - len(times))

    assert times == [36, 65]
    assert [event.data["last"] for event in events(ada, "reminder")] == [False, True]


def test_of_reminders_due_together_only_the_last_goes(game, ada, clock):
    wait(clock, 70 * HOUR)
    assert [event.data["last"] for event in events(ada, "reminder")] == [True]


def test_no_reminder_after_the_move(game, ada, clock):
    wait(clock, 35 * HOUR)
    pass_turn(game, ada)
    wait(clock, 35 * HOUR)
    assert events(ada, "reminder") == []


def test_after_three_timeouts_the_bot_keeps_the_seat_until_it_is_taken_back(game, ada, ben, clock):
    for _ in range(3):
        miss_turn(clock, game, ben)
    seat = Api(ben).get(f"games/{game.pk}/").json()["seats"][0]
    assert (seat["player"], seat["bot"], seat["stand_in"]) == ("Ada", "steady", True)
    assert len(events(ada, "turn")) == 3

    assert play_due_turns() == 1
    assert (game.log.last().via, fresh(game).turn_seat) == ("bot", 2)

    assert Api(ada).delete(f"games/{game.pk}/stand-in/").json()["seats"][0]["bot"] is None
    pass_turn(game, ben)
    assert (play_due_turns(), len(events(ada, "turn"))) == (0, 4)


def test_only_timeouts_in_a_row_are_strikes(game, ada, ben, clock):
    for _ in range(2):
        miss_turn(clock, game, ben)
    pass_turn(game, ada)  # laying nothing is a turn like any other
    pass_turn(game, ben)
    miss_turn(clock, game, ben)

    assert [(seat.strikes, seat.bot) for seat in fresh(game).seat_list] == [(1, ""), (0, "")]


def test_a_seat_that_has_left_gets_no_clock(ada, ben, lena, clock):
    game = start_game(ada, ben, lena)
    move(game, ada, "resign")

    for _ in range(6):
        wait(clock, 36 * HOUR)

    assert events(ada, "reminder") == events(ada, "timed_out") == []
    assert len(events(ben, "timed_out")) == 2
    assert problem(Api(ada).post(f"games/{game.pk}/stand-in/")) == (409, "game_not_active")


def test_with_no_person_left_the_game_plays_itself_out(ada, ben, clock):
    game = start_game(ada, ben, Bot.EASY)
    Api(ada).post(f"games/{game.pk}/stand-in/")
    move(game, ben, "resign")

    play_due_turns()

    game = fresh(game)
    assert (game.status, game.due_at, game.bot_due_at) == ("finished", None, None)
    assert len(events(ada, "ended")) == 1


def test_handing_the_seat_over_and_back_gains_no_time(game, ada, clock):
    wait(clock, 2 * DAY)
    Api(ada).post(f"games/{game.pk}/stand-in/")
    Api(ada).delete(f"games/{game.pk}/stand-in/")

    assert (fresh(game).deadline, play_due_turns()) == (game.deadline, 0)


def test_a_game_that_never_fills_expires(ada, ben, lena, clock):
    game = new_games.create_game(ada, [ben, lena])
    lobby.decline(game.pk, lena)
    wait(clock, 14 * DAY - SECOND)
    assert fresh(game).status == "waiting"

    wait(clock, SECOND)

    assert fresh(game).status == "aborted"
    assert [len(events(player, "expired")) for player in (ada, ben, lena)] == [1, 1, 0]


def test_a_broken_game_holds_up_no_other(game, ada, ben, clock, caplog):
    clock.shift(SECOND)
    sound = start_game(ada, ben)
    Game.objects.filter(pk=game.pk).update(snapshot={})

    wait(clock, 3 * DAY)

    assert (fresh(game).version, fresh(sound).turn_seat) == (0, 2)
    assert game.pk in caplog.text
    assert sweep() == 0


def test_an_idle_sweep_reads_only_the_index_of_due_games(game):
    with CaptureQueriesContext(connection) as queries:
        sweep()
    (of_games,) = [query["sql"] for query in queries if "games_game" in query["sql"]]

    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"{connection.ops.explain_query_prefix()} {of_games}")
        assert "game_due" in str(cursor.fetchall())


@pytest.mark.usefixtures("committing_db")
class TestRaces:
    def test_many_sweeps_time_out_once(self, game, ada, clock):
        deliver()
        clock.shift(3 * DAY)

        at_once(*[sweep] * 8)

        assert (fresh(game).turn_number, len(events(ada, "timed_out"))) == (2, 1)

    def test_a_sweep_against_a_move_has_one_outcome(self, game, ada, clock):
        api = Api(ada)
        clock.shift(3 * DAY)

        answer, _ = at_once(lambda: api.move(game, "draw", "discard auto"), sweep)

        assert (answer.status_code, channels(game)) in [(200, {"api"}), (409, {"timeout"})]
        assert fresh(game).turn_number == 2

    def test_a_sweep_against_the_start_has_one_outcome(self, ada, ben, clock):
        game = new_games.create_game(ada, [ben])
        clock.shift(14 * DAY)

        def join():
            try:
                return lobby.join(game.pk, ben).status
            except Conflict:
                return "aborted"

        status, _ = at_once(join, sweep)

        assert (fresh(game).status, fresh(game).version) == (status, 0)
        assert len(events(ada, "expired")) == (status == "aborted")
