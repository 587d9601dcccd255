import pytest

from accounts.models import User
from games.bots.roster import Bot
from games.models import Rating, Seat
from tests.api.client import Api, problem
from tests.social.endings import drawn, finished
from tests.tables import move, start_game
from tests.web.pages import browser_of, look


def profile(viewer, player):
    return Api(viewer).get(f"players/{player.public_id}/").json()


def results(viewer, player):
    return Api(viewer).get(f"players/{player.public_id}/results/").json()["results"]


def board(viewer):
    return [
        (row["rank"], row["player"]) for row in Api(viewer).get("leaderboard/").json()["results"]
    ]


def test_a_profile_counts_finished_games_and_unshared_wins(game, ada, ben):
    won = finished(ada, ben)
    lost = move(start_game(ada, Bot.EASY), ada, "resign")

    seen = profile(ben, ada)
    assert (seen["played"], seen["won"]) == (2, 1)
    assert seen["rating"] == {"points": 1058, "rated_games": 1, "rank": 1}
    assert [(r["game_id"], r["place"], r["rated"], r["points"]) for r in results(ada, ada)] == [
        (lost.pk, 2, False, None),
        (won.pk, 1, True, {"before": 1000, "after": 1058}),
    ]
    Seat.objects.filter(game=won).update(place=1)
    assert profile(ben, ada)["won"] == 0


def test_a_profile_shows_my_score_against_that_player(game, ada, ben, lena):
    finished(ada, ben)
    finished(lena, ada, ben)
    finished(ben, ada)
    finished(ben, lena)
    drawn(ada, ben)

    assert profile(ada, ben)["score"] == {"wins": 2, "losses": 1, "draws": 1}
    assert profile(ben, ada)["score"] == {"wins": 1, "losses": 2, "draws": 1}
    assert profile(ada, ada)["score"] is None
    assert [(r["place"], r["drawn"]) for r in results(ada, ada)[:2]] == [(1, True), (2, False)]
    page = look(browser_of(ada), f"/players/{ben.public_id}/").text
    assert "You against Ben Your wins2 Your losses1 Draws1" in page
    assert "= Against Ada A draw" in page


def test_draws_alone_earn_no_rank(ada, ben, lena):
    drawn(ada, ben)
    finished(lena, ben)
    assert board(ada) == [(1, "Lena"), (2, "Ben")]
    assert profile(ada, ada)["rating"] == {"points": 1000, "rated_games": 1, "rank": None}


def test_others_see_only_public_and_shared_results(ada, ben, lena):
    finished(ada, ben)
    public, shared = finished(ada, ben, public=True), finished(ada, lena)
    assert [result["game_id"] for result in results(lena, ada)] == [shared.pk, public.pk]


def test_opting_out_hides_the_rating_from_others_and_closes_the_ranks(ada, ben):
    finished(ada, ben)
    assert board(ben) == [(1, "Ada"), (2, "Ben")]

    assert Api(ada).patch("me/", {"on_leaderboard": False}).status_code == 200

    assert board(ben) == [(1, "Ben")]
    assert profile(ben, ada)["rating"] is results(ben, ada)[0]["points"] is None
    assert profile(ada, ada)["rating"] == {"points": 1058, "rated_games": 1, "rank": None}


@pytest.mark.parametrize("change", [{"suspended_for_good": True}, {"is_bot": True}])
def test_the_suspended_and_programs_are_not_listed(ada, ben, change):
    finished(ada, ben)
    User.objects.filter(pk=ada.pk).update(**change)
    assert board(ben) == [(1, "Ben")]


def test_equal_points_share_a_rank_across_pages(ada, django_assert_max_num_queries):
    players = User.objects.bulk_create(User(name=f"p{n}", name_key=f"p{n}") for n in range(120))
    Rating.objects.bulk_create(
        Rating(player=player, mu=25, sigma=8, points=1100 - n // 40)
        for n, player in enumerate(players)
    )
    api, path, rows = Api(ada), "leaderboard/", []
    while path:
        with django_assert_max_num_queries(4):
            page = api.get(path).json()
        path, rows = page["next"], rows + page["results"]

    assert [row["player"] for row in rows] == [player.name for player in players]
    assert [row["rank"] for row in rows] == [1] * 40 + [41] * 40 + [81] * 40


def test_results_cost_the_same_few_queries_however_many(ada, ben, django_assert_max_num_queries):
    for _ in range(5):
        finished(ada, ben)
    api = Api(ben)
    with django_assert_max_num_queries(6):
        assert len(api.get(f"players/{ada.public_id}/results/").json()["results"]) == 5


def test_strangers_without_an_account_see_nobody(ada):
    for path in ["leaderboard/", f"players/{ada.public_id}/", f"players/{ada.public_id}/results/"]:
        assert problem(Api().get(path)) == (401, "not_authenticated")
