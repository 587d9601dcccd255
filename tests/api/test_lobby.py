import pytest

from games.engine.chance import seed_from
from games.models import Game
from tests.api.client import Api, problem
from tests.tables import at_once, events, start_game


def create(player, *opponents, **more):
    response = Api(player).post("games/", {"opponents": opponents, **more})
    assert response.status_code == 201, response.json()
    return response.json()["id"]


def ids(response):
    return [game["id"] for game in response.json()["results"]]


def test_against_bots_the_cards_are_dealt_at_once(ada):
    rules = {"play_on": True, "colour_limit": "table"}
    response = Api(ada).post(
        "games/", {"opponents": [{"bot": "easy"}, {"bot": "steady"}], "rules": rules}
    )

    game = response.json()
    assert response["Location"] == f"/api/v1/games/{game['id']}/"
    assert (game["status"], game["rules"], game["turn_seconds"]) == ("active", rules, 259200)
    assert [(seat["player"], seat["bot"]) for seat in game["seats"]] == [
        ("Ada", None),
        (None, "easy"),
        (None, "steady"),
    ]
    assert len(game["you"]["hand"]) == 6


def test_an_invitation_by_name_in_any_case_is_accepted_with_a_salt(ada, ben):
    game_id = create(ada, {"player": "BEN"})
    waiting = Api(ben).get("games/").json()["results"][0]
    assert (waiting["status"], waiting["turn"], waiting["you"]["hand"]) == ("waiting", None, [])
    assert len(events(ben, "invited")) == 1

    joined = Api(ben).post(f"games/{game_id}/join/", {"salt": "x7"}).json()
    again = Api(ben).post(f"games/{game_id}/join/", {"salt": "other"}).json()

    game = Game.objects.get()
    assert (joined["status"], joined["commitment"]) == ("active", waiting["commitment"])
    assert again == joined
    assert game.seed == seed_from(game.secret, ["", "x7"])


@pytest.mark.parametrize("salt", ["a:b", "x" * 65, "ä"])
def test_a_bad_salt_is_refused(ada, ben, salt):
    path = f"games/{create(ada, {'open': True})}/join/"
    assert problem(Api(ben).post(path, {"salt": salt})) == (400, "invalid")


def test_a_declined_seat_goes_to_a_bot(ada, ben):
    game_id = create(ada, {"player": "Ben"})

    for _ in range(2):
        declined = Api(ben).post(f"games/{game_id}/decline/").json()
    assert (declined["status"], declined["seats"][1]["status"]) == ("waiting", "declined")
    assert len(events(ada, "declined")) == 1
    assert ids(Api(ben).get("games/")) == []

    for _ in range(2):
        assert Api(ada).put(f"games/{game_id}/seats/2/", {"bot": "easy"}).json()["turn"]
    assert problem(Api(ben).get(f"games/{game_id}/")) == (404, "not_found")


def test_only_the_creator_reassigns_and_only_seats_not_taken(ada, ben, lena):
    game_id = create(ada, {"player": "Ben"}, {"open": True})
    Api(ben).post(f"games/{game_id}/join/")

    def put(player, seat, name):
        return Api(player).put(f"games/{game_id}/seats/{seat}/", {"player": name})

    assert problem(put(ben, 3, "Lena")) == (403, "forbidden")
    assert problem(put(ada, 2, "Lena")) == (409, "seat_taken")
    assert problem(put(ada, 4, "Lena")) == (404, "not_found")
    assert problem(put(ada, 3, "Ben")) == (400, "invalid")
    assert put(ada, 3, "Lena").json()["seats"][2]["status"] == "invited"
    assert len(events(lena, "invited")) == 1


def test_cancelling(ada, ben):
    game_id = create(ada, {"player": "Ben"})
    assert problem(Api(ben).post(f"games/{game_id}/cancel/")) == (403, "forbidden")

    for _ in range(2):
        assert Api(ada).post(f"games/{game_id}/cancel/").json()["status"] == "aborted"

    assert len(events(ben, "cancelled")) == 1
    assert problem(Api(ben).post(f"games/{game_id}/join/")) == (409, "game_not_waiting")
    assert problem(Api(ada).get(f"games/{game_id}/record/")) == (409, "no_record")


def test_a_started_game_cannot_be_cancelled_or_declined(ada, ben):
    game = start_game(ada, ben)
    assert problem(Api(ada).post(f"games/{game.pk}/cancel/")) == (409, "game_not_waiting")
    assert problem(Api(ben).post(f"games/{game.pk}/decline/")) == (409, "game_not_waiting")


def test_an_open_game_is_visible_while_it_waits(ada, ben, lena):
    game_id = create(ada, {"open": True})
    assert ids(Api(lena).get("lobby/")) == [game_id]
    assert Api(lena).get(f"games/{game_id}/").json()["you"] is None

    Api(ben).post(f"games/{game_id}/join/")

    assert ids(Api(lena).get("lobby/")) == []
    for route in ("", "moves/", "record/"):
        assert problem(Api(lena).get(f"games/{game_id}/{route}")) == (404, "not_found")


def test_a_public_game_without_an_open_seat_cannot_be_joined(ada, ben, lena):
    game_id = create(ada, {"player": "Ben"}, public=True)
    assert problem(Api(lena).post(f"games/{game_id}/join/")) == (409, "no_open_seat")


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({}, "opponents: This field is required."),
        ({"opponents": []}, "opponents: Ensure this field has at least 1"),
        ({"opponents": [{"open": True}] * 4}, "no more than 3"),
        ({"opponents": [{"bot": "clever"}]}, "opponents.0.bot: "),
        ({"opponents": [{"bot": "easy", "open": True}]}, "opponents.0: Give exactly one"),
        ({"opponents": [{"open": False}]}, "Give exactly one"),
        ({"opponents": [{"player": "Nobody"}]}, "Nobody here is called Nobody."),
        ({"opponents": [{"player": "Ada"}]}, "Ada has a seat in this game already."),
        ({"opponents": [{"open": True}], "turn_secs": 5}, "turn_secs: There is no such field."),
        ({"opponents": [{"open": True}], "turn_seconds": 5}, "from 3600 to 2592000 seconds"),
        ({"opponents": [{"open": True}], "rules": {"colour_limit": 2}}, "rules.colour_limit: "),
    ],
)
def test_a_bad_request_makes_no_game_and_says_why(ada, body, complaint):
    response = Api(ada).post("games/", body)

    assert problem(response) == (400, "invalid")
    assert complaint in response.json()["detail"]
    assert not Game.objects.exists()


def test_an_idempotency_key_makes_a_retry_safe(ada, ben):
    def post(player, bot):
        body = {"opponents": [{"bot": bot}]}
        return Api(player).post("games/", body, headers={"Idempotency-Key": "k1"})

    first = post(ada, "easy").json()["id"]

    assert post(ada, "easy").json()["id"] == first
    assert problem(post(ada, "steady")) == (409, "key_reused")
    assert post(ben, "easy").json()["id"] != first


def test_the_number_of_unfinished_games_is_limited(ada, settings):
    settings.MADN_MAX_GAMES = 1
    create(ada, {"bot": "easy"})
    body = {"opponents": [{"bot": "easy"}]}

    assert problem(Api(ada).post("games/", body)) == (409, "too_many_games")
    settings.MADN_RATE_LIMITS = False
    assert Api(ada).post("games/", body).status_code == 201


def test_my_games_by_turn_and_status(ada, ben):
    mine, theirs = start_game(ada, ben).pk, start_game(ben, ada).pk
    waiting = create(ben, {"player": "Ada"})

    assert ids(Api(ada).get("games/")) == [waiting, theirs, mine]
    assert ids(Api(ada).get("games/?turn=mine")) == [mine]
    assert ids(Api(ada).get("games/?status=waiting")) == [waiting]
    assert problem(Api(ada).get("games/?status=won")) == (400, "invalid")


def test_a_long_list_is_paged_by_cursor(ada, clock):
    made = {create(ada, {"open": True}) for _ in range(52)}

    first = Api(ada).get("games/")
    assert first.json()["next"].startswith("http://cards.example.org/api/v1/games/?cursor=")
    second = Api(ada).get(first.json()["next"])

    assert sorted(ids(first) + ids(second)) == sorted(made)
    assert second.json()["next"] is None


@pytest.mark.usefixtures("committing_db")
class TestRaces:
    def test_one_of_two_gets_the_open_seat(self, ada, ben, lena):
        path = f"games/{create(ada, {'open': True})}/join/"

        answers = at_once(*(lambda api=api: api.post(path) for api in [Api(ben), Api(lena)]))

        assert sorted(answer.status_code for answer in answers) == [200, 404]

    def test_retries_with_one_key_make_one_game(self, ada):
        body, headers = {"opponents": [{"bot": "easy"}]}, {"Idempotency-Key": "k"}
        clients = [Api(ada) for _ in range(8)]

        answers = at_once(*(lambda c=c: c.post("games/", body, headers=headers) for c in clients))

        assert {answer.json()["id"] for answer in answers} == {Game.objects.get().pk}
