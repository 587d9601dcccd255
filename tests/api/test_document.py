"""The OpenAPI document is complete, and browsers on other sites may use the API."""

import pytest

from games.api import examples
from games.engine.record import read_record
from tests.api.client import Api, document, validator_for


def operations():
    return [each for route in document()["paths"].values() for each in route.values()]


def test_every_operation_is_named_and_described_with_its_errors():
    for operation in operations():
        assert operation["description"]
        assert not operation["operationId"].endswith(("_create", "_retrieve", "_destroy"))
        assert "application/problem+json" in operation["responses"]["429"]["content"]


def test_every_example_fits_its_schema():
    bodies = [
        body
        for operation in operations()
        for part in [operation.get("requestBody", {}), *operation["responses"].values()]
        for body in part.get("content", {}).values()
        if "examples" in body
    ]
    assert len(bodies) > 10
    for body in bodies:
        for example in body["examples"].values():
            validator_for(body["schema"]).validate(example["value"])


def test_whoever_makes_a_game_or_a_move_finds_an_example():
    bodies = {each["operationId"]: each.get("requestBody") for each in operations()}
    for name in ("create_game", "join_game", "reassign_seat", "make_moves", "change_me"):
        assert bodies[name]["content"]["application/json"]["examples"]


def test_the_example_of_a_record_is_sound():
    assert read_record(examples.RECORD.value).verify() is None


@pytest.mark.parametrize(("path", "allowed"), [("/api/v1/games/", "*"), ("/admin/", None)])
def test_only_the_api_answers_a_preflight(client, db, path, allowed):
    asking = {"Origin": "https://client.example", "Access-Control-Request-Method": "POST"}
    assert client.options(path, headers=asking).get("Access-Control-Allow-Origin") == allowed


def test_another_site_can_read_answers_but_never_rides_on_a_cookie(ada, client):
    origin = {"Origin": "https://client.example"}
    response = Api(ada).get("games/", headers=origin)
    assert "ETag" in response["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Credentials" not in response

    client.force_login(ada)
    assert client.get("/api/v1/games/", headers=origin).status_code == 401
