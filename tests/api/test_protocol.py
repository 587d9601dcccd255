"""What all routes share: tokens, errors, limits, ETags and the OpenAPI document."""

import base64

import pytest
from django.db import OperationalError

from accounts.models import ApiToken
from games.api.authentication import RequestThrottle
from games.models import Game
from games.services.rate_limits import Rate
from tests.api.client import Api, problem
from tests.tables import move, start_game


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer madn_nope", "Basic YTpi", "Bearer \xe4"])
def test_without_a_valid_token_nothing_is_shown(db, header):
    response = Api().get("games/", headers={"Authorization": header})

    assert problem(response) == (401, "not_authenticated")
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_token_is_named_stored_as_a_hash_and_revocable(ada, ben):
    made = Api(ada).post("me/tokens/", {"name": "phone"}).json()
    bearer = {"Authorization": f"Bearer {made['token']}"}

    assert made["token"] not in str(list(ApiToken.objects.values()))
    listed = Api().get("me/tokens/", headers=bearer).json()["results"][0]
    assert (listed["name"], "token" in listed) == ("phone", False)
    assert listed["last_used_at"]

    assert problem(Api(ben).delete(f"me/tokens/{made['id']}/")) == (404, "not_found")
    assert Api(ada).delete(f"me/tokens/{made['id']}/").status_code == 204
    assert problem(Api().get("me/", headers=bearer)) == (401, "not_authenticated")


def test_the_etag_covers_the_whole_answer(ada, ben):
    game, api = start_game(ada, ben), Api(ada)
    etag = api.get(f"games/{game.pk}/")["ETag"]

    def look():
        return api.get(f"games/{game.pk}/", headers={"If-None-Match": etag})

    assert (look().status_code, look().content, look()["ETag"]) == (304, b"", etag)
    assert Api(ben).get(f"games/{game.pk}/")["ETag"] != etag
    Api(ben).patch("me/", {"name": "Benjamin"})
    assert look().json()["seats"][1]["player"] == "Benjamin"


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe\xfd",
        b'{"opponents": NaN}',
        b'{"opponents": [null]}',
        b'{"opponents": [{"player": "a\\u0000b"}]}',
        b'{"opponents": [{"bot": "\\ud800"}]}',
        b'{"\\ud800": 1}',
        b'{"opponents": [{"open": true}], "turn_seconds": 1e999}',
        b"[" * 9 + b"]" * 9,
        b"[" * 8000,
        b"1" * 8000,
    ],
    ids=lambda body: repr(body[:30]),
)
def test_a_broken_body_is_invalid(ada, body):
    response = Api(ada).post("games/", body, content_type="application/json")
    assert problem(response) == (400, "invalid")


def test_a_large_body_is_refused(ada):
    assert problem(Api(ada).post("games/", {"opponents": "x" * 20_000})) == (413, "too_large")


def test_a_request_holds_few_actions(ada, ben):
    assert problem(Api(ada).move(start_game(ada, ben), *["draw"] * 9)) == (400, "invalid")


def test_json_is_read_under_curls_default_content_type(ada):
    response = Api(ada).post(
        "games/",
        b'{"opponents": [{"bot": "easy"}]}',
        content_type="application/x-www-form-urlencoded",
    )
    assert response.status_code == 201


@pytest.mark.parametrize("cursor", [b"\xff", b"p=noon", b"o=x", b"p=\0", b"p=" + b"9" * 30])
def test_a_forged_cursor_is_invalid_or_finds_nothing(ada, ben, cursor):
    game = start_game(ada, ben)
    for path in ("games/", f"games/{game.pk}/moves/"):
        response = Api(ada).get(path, {"cursor": base64.b64encode(cursor).decode()})
        assert response.json().get("results") == [] or problem(response) == (400, "invalid")


@pytest.mark.parametrize("path", ["nothing/", "games", "games/a%00b/", "games/unknown/moves/"])
def test_unknown_routes_and_games_are_not_found(ada, path):
    assert problem(Api(ada).get(path)) == (404, "not_found")


def test_an_unknown_method(ada):
    assert problem(Api(ada).delete("games/")) == (405, "method_not_allowed")


def test_too_many_requests_are_told_when_to_return(ada, ben, clock, monkeypatch, settings):
    monkeypatch.setattr(RequestThrottle, "rate", Rate("api", limit=2, seconds=60))
    api = Api(ada)
    clock.shift(15)

    assert [api.get("me/").status_code for _ in range(2)] == [200, 200]
    refused = api.get("me/")
    assert (problem(refused), refused["Retry-After"]) == ((429, "throttled"), "45")
    assert Api(ben).get("me/").status_code == 200
    clock.shift(45)
    assert api.get("me/").status_code == 200


def test_a_failing_database_is_a_503(ada, monkeypatch):
    def fail(*args):
        raise OperationalError("connection refused")

    api = Api(ada)
    monkeypatch.setattr(type(ApiToken.objects), "use", fail)
    assert problem(api.get("games/")) == (503, "unavailable")


def test_a_broken_game_refuses_moves_but_spoils_no_list(ada, ben):
    broken, sound = start_game(ada, ben), start_game(ada, ben)
    move(sound, ada, "draw")
    Game.objects.filter(pk=broken.pk).update(snapshot={"hands": 7})

    listed = Api(ada).get("games/").json()["results"]

    assert [len(game["you"]["hand"]) for game in listed] == [7, 0]
    assert problem(Api(ada).move(broken, "draw")) == (409, "game_broken")


def test_the_document_and_its_browsable_copy_need_no_token(client):
    assert "/api/v1/games/{game_id}/moves/" in client.get("/api/v1/schema/").text
    page = client.get("/api/v1/docs/", headers={"Accept": "text/html"}).text
    assert "swagger-ui" in page
    assert "https://" not in page


@pytest.mark.parametrize(
    ("path", "accept", "status"),
    [
        ("schema/", "image/png", 406),
        ("docs/", "application/json", 406),
        ("schema/?format=pdf", "*/*", 404),
        ("games/?" + "a&" * 2000, "*/*", 400),
    ],
    ids=["schema as a picture", "docs as JSON", "unknown format", "endless query"],
)
def test_what_the_framework_refuses_is_no_server_error(ada, client, path, accept, status):
    token = ApiToken.objects.issue(ada, "t")[1]
    headers = {"Accept": accept, "Authorization": f"Bearer {token}"}
    response = client.get(f"/api/v1/{path}", headers=headers)
    assert (response.status_code, response.json()["status"]) == (status, status)


@pytest.mark.parametrize(
    ("path", "body"), [("games/", {"opponents": []}), ("reports/", {"message_id": 0})]
)
def test_each_caller_gets_errors_in_their_own_language(ada, lena, path, body):
    german, english, german_again = (
        Api(player).post(path, body).json()["errors"][0]["detail"] for player in (lena, ada, lena)
    )
    assert english.startswith("Ensure this")
    assert german == german_again != english
