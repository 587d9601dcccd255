"""Vacations and weekends."""

from datetime import UTC, datetime, timedelta

import pytest

from games.services.timekeeping import vacations
from tests.api.client import Api, problem
from tests.conftest import MONDAY_NOON
from tests.mail.sent import deliver
from tests.tables import events, fresh, pass_turn, start_game, wait

DAY, HOUR = timedelta(days=1), timedelta(hours=1)


@pytest.fixture
def game(clock, ada, ben):
    return start_game(ada, ben)


def leave(player, until):
    return Api(player).put("me/vacation/", {"until": until})


def test_a_vacation_stops_the_clock_and_opponents_see_why(game, ada, ben, clock):
    wait(clock, DAY)

    assert leave(ada, "2027-01-15T12:00:00Z").json() == {
        "until": "2027-01-15T12:00:00Z",
        "seconds_left": 20 * 86400,
    }

    turn = Api(ben).get(f"games/{game.pk}/").json()["turn"]
    assert turn["pause"] == {"reason": "vacation", "until": "2027-01-15T12:00:00Z"}
    assert turn["deadline"] == "2027-01-17T12:00:00Z"
    wait(clock, 10 * DAY)
    assert (fresh(game).version, events(ada, "reminder")) == (0, [])
    wait(clock, 2 * DAY)
    assert len(events(ada, "timed_out")) == 1


def test_only_the_absent_players_clock_stops(game, ada, ben):
    leave(ben, MONDAY_NOON + 5 * DAY)
    assert fresh(game).deadline == game.deadline

    assert pass_turn(game, ada).deadline == MONDAY_NOON + 8 * DAY
    assert pass_turn(game, ben).deadline == MONDAY_NOON + 3 * DAY


def test_toggling_a_vacation_gains_only_what_it_costs(game, ada, clock):
    for _ in range(3):
        leave(ada, MONDAY_NOON + 20 * DAY)
        wait(clock, HOUR)
        back = Api(ada).delete("me/vacation/").json()
        wait(clock, HOUR)

    assert fresh(game).deadline == game.deadline + 3 * HOUR
    assert back == {"until": None, "seconds_left": 30 * 86400 - 3 * 3600}


def test_a_vacation_after_the_deadline_comes_too_late(game, ada, clock):
    deliver()
    clock.shift(3 * DAY)
    leave(ada, MONDAY_NOON + 20 * DAY)
    wait(clock, timedelta())
    assert len(events(ada, "timed_out")) == 1


def test_a_reminder_that_falls_due_as_a_vacation_starts_waits_for_its_end(game, ada, clock):
    clock.shift(36 * HOUR)
    leave(ada, MONDAY_NOON + 10 * DAY)

    wait(clock, HOUR)
    assert events(ada, "reminder") == []
    wait(clock, 9 * DAY)
    assert len(events(ada, "reminder")) == 1


@pytest.mark.parametrize(
    ("until", "refusal"),
    [
        ("2027-02-03T12:00:01Z", (409, "vacation_budget")),
        ("9999-12-31T00:00:00Z", (409, "vacation_budget")),
        ("2027-01-04T12:00:00Z", (400, "invalid")),
        ("soon", (400, "invalid")),
    ],
)
def test_a_refused_vacation_changes_nothing(game, ada, until, refusal):
    assert problem(leave(ada, until)) == refusal
    assert Api(ada).get("me/vacation/").json() == {"until": None, "seconds_left": 30 * 86400}
    assert fresh(game).deadline == game.deadline


def test_each_calendar_year_pays_for_its_own_days(ada, clock):
    clock.move_to(datetime(2027, 12, 12, tzinfo=UTC))

    assert leave(ada, "2028-01-26T00:00:00Z").json()["seconds_left"] == 10 * 86400
    assert vacations.budget_left(ada, 2028) == 5 * DAY


def test_a_game_can_leave_out_the_creators_weekends(lena, ben, clock):
    clock.move_to(MONDAY_NOON + 4 * DAY)
    game = start_game(lena, ben, skip_weekends=True)
    assert game.deadline == MONDAY_NOON + 9 * DAY

    wait(clock, DAY)

    pause = Api(ben).get(f"games/{game.pk}/").json()["turn"]["pause"]
    assert pause == {"reason": "weekend", "until": "2027-01-10T23:00:00Z"}


@pytest.mark.parametrize(("friday", "hours"), [((2027, 3, 26), 47), ((2027, 10, 29), 49)])
def test_a_weekend_on_which_the_clocks_change_is_as_long_as_it_is(lena, ben, clock, friday, hours):
    start = datetime(*friday, 12, tzinfo=UTC)
    clock.move_to(start)
    assert start_game(lena, ben, skip_weekends=True).deadline == start + 3 * DAY + hours * HOUR


def test_a_vacation_over_a_weekend_counts_once(ada, ben, clock):
    game = start_game(ada, ben, skip_weekends=True)

    leave(ada, MONDAY_NOON + 5 * DAY)

    turn = Api(ben).get(f"games/{game.pk}/").json()["turn"]
    assert turn["pause"] == {"reason": "vacation", "until": "2027-01-11T00:00:00Z"}
    assert turn["deadline"] == "2027-01-14T00:00:00Z"
