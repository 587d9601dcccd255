"""Rounds, seasons and standings."""

from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import transaction

from accounts.errors import Conflict
from games.bots.roster import Bot
from games.engine.table import Rules
from games.models import Event, Game, Group
from games.services.access import lock_game
from games.services.groups import members, organising, rounds
from games.services.groups.standings import Season
from games.services.playing import progress, stand_ins
from games.services.playing.bots import play_due_turns
from games.services.playing.group_games import wake_group
from games.services.seating import new_games
from games.services.social import blocks
from games.wording.names import seat_names
from tests.groups.playing import (
    current,
    finish,
    gathered,
    invite,
    people,
    play_round,
    running,
    standings,
    started,
    status_of,
    tables,
)
from tests.positions import position
from tests.social.endings import finished
from tests.tables import at_once, events, fresh, move, play_out, start_game, wait

HALF = Fraction(1, 2)


def test_one_table_is_dealt_again_when_it_ends_and_keeps_a_tally(ada, ben, lena):
    group = started(ada, ben, lena, turn_seconds=7200, rules=Rules(play_on=True))
    [first] = running(group)
    finish(first, lena, ada, ben)
    [second] = running(group)
    finish(second, lena, ben, ada)

    assert (second.round, second.turn_seconds, second.play_on) == (2, 7200, True)
    assert standings(group) == [("Lena", 2, 2, 2), ("Ada", HALF, 2, 0), ("Ben", HALF, 2, 0)]
    assert [row.rank for row in Season.of(current(group)).standings] == [1, 2, 2]
    assert events(ben, "invited") == []


def test_those_who_lose_together_tie_with_each_other(ada, ben, lena):
    [kim] = people(1)
    [game] = running(group := started(ada, ben, lena, kim))
    about_to_win = position("R6 G1 | R1 R2 R3 R4 R5", "B1", "B2", "B3")
    with transaction.atomic():
        Game.objects.filter(pk=game.pk).update(turn_number=None)
        progress.store_state(lock_game(game.pk), about_to_win)
    move(game, game.seat(1).owner, "play R6")

    assert [row[1:] for row in standings(group)] == [(1, 1, 1), *[(Fraction(1, 3), 1, 0)] * 3]


def test_an_aborted_game_does_not_count(ada, ben):
    [game] = running(group := started(ada, ben))
    with transaction.atomic():
        progress.close(lock_game(game.pk), Game.Status.ABORTED)
    assert standings(group) == [("Ada", 0, 0, 0), ("Ben", 0, 0, 0)]
    assert [game.round for game in running(group)] == [2]


def test_a_round_waits_for_its_slowest_table(ada):
    group = started(ada, *people(6), organiser_plays=False)
    first, second = running(group)
    finish(first)
    assert running(group) == [second]
    finish(second)
    assert [game.round for game in running(group)] == [2, 2]


def test_by_the_calendar_a_round_neither_waits_nor_comes_early(ada, clock):
    group = started(ada, *people(3), table_size=2, rounds=2, round_days=7)
    slow, quick = running(group)
    finish(quick)
    clock.shift(timedelta(days=6))
    assert running(group) == [slow]

    clock.shift(timedelta(days=1))
    assert [game.round for game in running(group)] == [1, 2, 2]
    for game in running(group)[1:]:
        finish(game)
    clock.shift(timedelta(days=30))
    assert (current(group).status, running(group)) == ("active", [slow])
    finish(slow)
    assert current(group).status == "finished"


def test_a_season_ends_with_its_winners_and_the_next_starts_in_one_step(ada, ben):
    group = started(ada, ben, rounds=2)
    finish(running(group)[0], ada, ben)
    finish(running(group)[0], ben, ada)
    group = current(group)
    assert (group.status, running(group)) == ("finished", [])
    assert [member.player for member in Season.of(group).winners] == [ada, ben]
    assert len(events(ben, "season_ended")) == 1

    for _tap in range(2):
        group = organising.start(group.pk, ada)
    assert [(game.season, game.round) for game in running(group)] == [(2, 1)]
    assert standings(group) == [("Ada", 0, 0, 0), ("Ben", 0, 0, 0)]
    assert standings(group, season=1) == [("Ada", 1, 2, 1), ("Ben", 1, 2, 1)]
    assert (len(Season.of(group, 1).winners), Season.of(group).winners) == (2, [])


def test_an_endless_tally_can_be_made_a_season_that_ends_now(ada, ben):
    group = play_round(started(ada, ben))
    organising.change(group.pk, ada, rounds=1)
    assert current(group).status == "active"
    assert play_round(group).status == "finished"


def test_who_never_answers_holds_nobody_up_and_may_join_later(ada, ben, lena):
    group = invite(ada, ben, lena)
    with pytest.raises(Conflict, match="two people"):
        organising.start(group.pk, ada)
    members.join(group.pk, ben)
    organising.start(group.pk, ada)
    members.join(group.pk, lena)
    assert tables(group) == [{"Ada", "Ben"}]
    assert tables(play_round(group)) == [{"Ada", "Ben", "Lena"}]


def test_a_paused_group_finishes_its_games_and_deals_no_more(ada, ben):
    group = organising.pause(started(ada, ben).pk, ada)
    assert (play_round(group).status, running(group)) == ("paused", [])
    assert organising.start(group.pk, ada).round == 2


def test_a_closed_group_finishes_its_games_and_stays_readable(ada, ben):
    group = organising.close(started(ada, ben).pk, ada)
    assert (play_round(group).status, running(group)) == ("closed", [])
    assert standings(group) == [("Ada", 1, 1, 1), ("Ben", 0, 1, 0)]
    with pytest.raises(Conflict, match="closed"):
        organising.start(group.pk, ada)


def test_with_fewer_than_two_people_a_group_rests_until_one_is_back(ada, ben):
    group = started(ada, ben, Bot.EASY, Bot.EASY)
    members.sit_out(group.pk, ben)
    play_out(running(group)[0])
    assert (current(group).status, current(group).due_at, running(group)) == ("resting", None, [])

    members.come_back(group.pk, ben)
    assert tables(group) == [{"Ada", "Ben", "Easy Bot 1", "Easy Bot 2"}]
    assert current(group).status == "active"


def test_a_bot_has_the_same_name_at_the_table_as_in_the_standings(ada, ben):
    group = started(ada, ben, Bot.EASY, Bot.EASY, Bot.EASY, table_size=2)
    seated = [name for game in running(group) for name in seat_names(game).values()]
    assert sorted(seated) == ["Ada", "Ben", "Easy Bot 1", "Easy Bot 2", "Easy Bot 3"]


def test_programs_are_not_people(ada, ben):
    ben.is_bot = True
    ben.save()
    with pytest.raises(Conflict, match="two people"):
        started(ada, ben)


def test_a_group_that_everybody_forgets_comes_to_rest(ada, ben, clock):
    group = started(ada, ben)
    for _turn in range(8):
        wait(clock, timedelta(days=4))
        play_due_turns()
        current(group)
    assert (current(group).status, group.games.count()) == ("resting", 1)
    assert (status_of(group, ada), status_of(group, ben)) == ("absent", "absent")

    told = Event.objects.count()
    wait(clock, timedelta(days=400))
    assert (current(group).round, Event.objects.count()) == (1, told)


def test_who_takes_their_seat_back_is_dealt_in_again(ada, ben, lena):
    [game] = running(group := started(ada, ben, lena))
    stand_ins.hand_over(game.pk, ben)
    stand_ins.hand_over(game.pk, lena)
    assert status_of(group, ben) == "absent"
    stand_ins.take_back(game.pk, ben)
    play_out(game)
    assert tables(group) == [{"Ada", "Ben"}]


def test_coming_back_takes_the_seat_from_the_bot(ada, ben):
    [game] = running(group := started(ada, ben))
    stand_ins.hand_over(game.pk, ben)
    members.come_back(group.pk, ben)
    assert (fresh(game).seat_of(ben).bot, status_of(group, ben)) == ("", "playing")


def test_the_stand_in_finishes_the_games_of_who_leaves_and_they_count(ada, ben, lena):
    [game] = running(group := started(ada, ben, lena))
    members.leave(group.pk, lena)
    assert fresh(game).seat_of(lena).stand_in == "chosen"
    play_out(game)
    assert tables(group) == [{"Ada", "Ben"}]
    assert {name: played for name, _points, played, _won in standings(group)}["Lena"] == 1


def test_a_block_keeps_two_members_at_different_tables(ada, ben):
    blocks.block(ben, ada)
    group = started(*people(2), ada, ben, table_size=4)
    for _round in range(3):
        assert not any({"Ada", "Ben"} <= table for table in tables(group))
        assert len(tables(group)) == 2
        play_round(group)


def test_a_suspended_member_is_dealt_in_again_afterwards(ada, ben, clock):
    group = started(ada, ben)
    finish(running(group)[0])
    ben.suspended_until = group.created_at + timedelta(days=2)
    ben.save()
    assert current(group).status == "resting"
    clock.shift(timedelta(days=1))
    assert (current(group).status, len(events(ada, "group_changed"))) == ("resting", 1)
    clock.shift(timedelta(days=1))
    assert tables(group) == [{"Ada", "Ben"}]


def test_a_member_at_the_limit_of_games_misses_the_round(ada, ben, lena, settings):
    settings.MADN_RATE_LIMITS, settings.MADN_MAX_GAMES = True, 1
    new_games.create_game(lena, [Bot.EASY])
    assert tables(started(ada, ben, lena)) == [{"Ada", "Ben"}]


def test_keeping_playing_deals_once_all_have_answered(ada, ben, lena):
    game = finished(ada, ben, lena, turn_seconds=7200)
    group = organising.keep_playing(game.pk, ben)
    assert organising.keep_playing(game.pk, ben) == organising.keep_playing(game.pk, ada) == group
    assert (group.organiser, running(group)) == (ben, [])

    members.join(group.pk, lena)
    assert tables(group) == [{"Ada", "Ben", "Lena"}]
    assert running(group)[0].turn_seconds == 7200


def test_keeping_playing_waits_two_days_for_who_is_silent(ada, ben, lena, clock):
    group = organising.keep_playing(finished(ada, ben, lena).pk, ada)
    members.join(group.pk, ben)
    assert running(group) == []
    clock.shift(rounds.TIME_TO_ANSWER)
    assert tables(group) == [{"Ada", "Ben"}]


def test_keeping_playing_takes_a_finished_game_of_two_people_without_a_group(ada, ben):
    against_bot = move(start_game(ada, Bot.EASY), ada, "resign")
    for game in (start_game(ada, ben), against_bot, finish(running(started(ada, ben))[0])):
        with pytest.raises(Conflict, match="game that is over"):
            organising.keep_playing(game.pk, ada)


def test_after_a_closed_group_the_same_game_can_make_another(ada, ben):
    game = finished(ada, ben)
    closed = organising.close(organising.keep_playing(game.pk, ada).pk, ada)
    assert organising.keep_playing(game.pk, ben) != closed


def test_a_crash_in_the_middle_of_a_deal_leaves_no_half_round(ada, clock, monkeypatch, settings):
    group = started(ada, *people(3), table_size=2)
    for game in running(group):
        finish(game)
    dealt, start = [], progress.start

    def start_one_and_die(game):
        if dealt:
            raise RuntimeError("the worker has died")
        dealt.append(start(game))

    with monkeypatch.context() as patch:
        patch.setattr(progress, "start", start_one_and_die)
        assert (current(group).round, group.games.count(), len(dealt)) == (1, 2, 1)
    clock.shift(timedelta(seconds=settings.MADN_LEASE_SECONDS))
    assert [game.round for game in running(group)] == [2, 2]


@pytest.mark.usefixtures("committing_db")
def test_racing_starts_endings_and_workers_deal_each_round_once(ada):
    group = gathered(ada, *people(3), table_size=2)
    at_once(*[lambda: organising.start(group.pk, ada)] * 3)
    first, second = running(group)

    def look():
        with transaction.atomic():
            wake_group(group.pk)
        return rounds.deal_due_rounds()

    at_once(lambda: finish(first), lambda: finish(second), look, look)
    at_once(rounds.deal_due_rounds, rounds.deal_due_rounds)
    assert sorted(group.games.values_list("round", flat=True)) == [1, 1, 2, 2]
    assert Group.objects.get().round == 2
