from datetime import timedelta
from functools import partial

import pytest
from django.db import transaction

from accounts.models import User
from games.bots.roster import Bot
from games.engine.table import Rules
from games.models import Game, Rating, RatingChange, Via
from games.services.access import lock_game
from games.services.identity import privacy
from games.services.playing import draws, progress, ratings, stand_ins
from tests.positions import position
from tests.social.endings import drawn, finished, idle, stalled_game
from tests.tables import at_once, fresh, move, play_out, start_game, wait

ABOUT_TO_WIN = "R6 | R1 R2 R3 R4 R5"


def points():
    return dict(Rating.objects.values_list("player__name", "points"))


def test_a_resignation_counts_and_counts_once(game, ada, ben):
    move(game, ben, "resign")
    with transaction.atomic():
        ratings.apply_result(lock_game(game.pk))

    assert points() == {"Ada": 1058, "Ben": 953}
    assert sorted(change.gain for change in RatingChange.objects.all()) == [-47, 58]


def test_beating_a_stronger_player_earns_more(ada, ben):
    finished(ada, ben)
    upset = finished(ben, ada)
    assert RatingChange.objects.get(seat=upset.seat(1)).gain > 58


def test_those_who_share_a_place_fare_alike(ada, ben, lena):
    game = start_game(ada, ben, lena, position=position(ABOUT_TO_WIN, "G1", "B1"))
    move(game, ada, "play R6")
    assert points()["Ben"] == points()["Lena"] < 1000 < points()["Ada"]


def test_staying_for_a_shared_place_pays_more_than_resigning(db):
    def points_of_third_seat(*resigners):
        players = [User.objects.create_user(f"Seat {n} of {len(resigners)}") for n in range(1, 5)]
        game = start_game(*players, position=position(ABOUT_TO_WIN, "G1", "B1", "Y1"))
        for number in resigners:
            move(game, players[number - 1], "resign")
        move(game, players[0], "play R6")
        return Rating.objects.get(player=players[2]).points

    assert points_of_third_seat(4) > points_of_third_seat(4, 3)


def test_a_stalemate_is_a_draw(ada, ben):
    game = start_game(ada, ben)
    while seat := fresh(game).seat_on_turn:
        move(game, seat.owner, "draw", "discard auto")
    assert fresh(game).table.ending == "stalemate"
    assert points() == {"Ada": 1000, "Ben": 1000}


def test_a_draw_between_unequal_players_leaves_their_ratings_as_they_were(ada, ben):
    finished(ada, ben)
    skills = Rating.objects.order_by("pk").values_list("points", "mu", "sigma")
    before = list(skills)

    game = drawn(ada, ben)

    assert list(skills.all()) == before
    assert [seat.rating_change.gain for seat in game.seat_list] == [0, 0]
    assert set(Rating.objects.values_list("games", "draws")) == {(2, 1)}


def test_a_draw_costs_only_those_who_resigned(ada, ben, lena):
    game = idle(move(stalled_game(ada, ben, lena), lena, "resign"), 6)
    for player in (ada, ben):
        draws.agree(game.pk, player, Via.API)
    assert points() == {"Ada": 1000, "Ben": 1000, "Lena": 905}


def test_resigning_later_than_another_earns_nothing_in_a_draw(ada, ben, lena):
    tom = User.objects.create_user("Tom")
    Rating.objects.create(player=lena, mu=5, sigma=8, points=607)
    game = stalled_game(ada, ben, lena, tom)
    move(game, tom, "resign")
    idle(move(game, lena, "resign"), 6)
    for player in (ada, ben):
        draws.agree(game.pk, player, Via.API)
    assert (points()["Lena"], fresh(game).seat(3).rating_change.gain) == (607, 0)


def test_playing_on_is_rated_at_the_very_end_by_all_places(ada, ben, lena):
    table = position(ABOUT_TO_WIN, "G1", "B1", rules=Rules(play_on=True))
    game = start_game(ada, ben, lena, position=table, rules=table.table.rules)
    move(game, ada, "play R6")
    assert points() == {}
    move(game, ben, "resign")
    assert points()["Ada"] > points()["Lena"] > points()["Ben"]


def hand_over(game, player):
    stand_ins.hand_over(game.pk, player)


def pose_as_program(game, player):
    User.objects.filter(pk=player.pk).update(is_bot=True)


def leave_the_leaderboard(game, player):
    User.objects.filter(pk=player.pk).update(on_leaderboard=False)


@pytest.mark.parametrize("dodge", [hand_over, pose_as_program, leave_the_leaderboard])
def test_a_loss_cannot_be_dodged(ada, ben, dodge):
    game = start_game(ada, ben, position=position(ABOUT_TO_WIN, "G1"))
    dodge(game, ben)
    assert ratings.is_rated(fresh(game))
    move(game, ada, "play R6")
    assert points() == {"Ada": 1058, "Ben": 953}


def test_a_game_that_both_walk_away_from_is_rated(clock, game):
    while not all(seat.stand_in or fresh(game).has_ended for seat in fresh(game).seat_list):
        wait(clock, timedelta(days=3))
    assert play_out(game).status == Game.Status.FINISHED
    assert points().keys() == {"Ada", "Ben"}


def test_erasing_the_loser_s_account_leaves_the_win(ada, ben):
    game = start_game(ada, ben, position=position(ABOUT_TO_WIN, "G1"))
    privacy.erase(ben)
    move(game, ada, "play R6")
    assert points() == {"Ada": 1058}


def test_games_with_bots_or_programs_are_unrated(ada, ben, lena):
    with_bot = start_game(ada, ben, Bot.EASY, position=position(ABOUT_TO_WIN, "G1", "B1"))
    User.objects.filter(pk=lena.pk).update(is_bot=True)
    with_program = start_game(ada, User.objects.get(pk=lena.pk))
    User.objects.filter(pk=lena.pk).update(is_bot=False)

    assert move(with_bot, ada, "play R6").has_ended
    assert move(with_program, lena, "resign").has_ended
    assert points() == {}


def test_an_aborted_game_changes_no_rating(game):
    with transaction.atomic():
        progress.close(lock_game(game.pk), Game.Status.ABORTED)
    assert points() == {}


def test_games_that_end_at_once_all_count(committing_db, ada, ben, lena):
    for earlier_games in (0, 4):  # the first round also races to make the rows
        pairs = [(ada, ben), (ben, lena), (lena, ada), (ben, ada), (lena, ben), (ada, lena)]
        at_once(*(partial(move, start_game(*pair), pair[1], "resign") for pair in pairs))
        assert [rating.games for rating in Rating.objects.all()] == [earlier_games + 4] * 3

    for rating in Rating.objects.all():
        gains = [change.gain for change in rating.player.rating_changes.all()]
        assert rating.points == 1000 + sum(gains)
