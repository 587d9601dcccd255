import json
import logging

import pytest
from django.urls import path

from accounts.models import ApiToken
from games.bots.roster import Bot
from games.models import new_token
from games.services.identity.seat_links import seat_url
from madn_server.logs import JsonFormatter, RouteFilter, TextFormatter
from tests.tables import start_game

urlpatterns = [path("broken/<key>/", lambda request, key: 1 / 0)]


@pytest.fixture(params=[TextFormatter, JsonFormatter])
def log(request, caplog, settings, monkeypatch):
    settings.MADN_LOG_REQUESTS = True
    caplog.handler.setFormatter(request.param())
    monkeypatch.setattr(caplog.handler, "filters", [RouteFilter()])
    return caplog


def test_an_error_that_quotes_secrets_is_logged_without_them(log, ada):
    game = start_game(ada, Bot.EASY)
    secrets = [ApiToken.objects.issue(ada, "x")[1], new_token().upper(), game.secret, game.seed]
    hand = game.view(1).hand
    error = OSError(f"row {game.snapshot} {hand} {secrets} at redis://me:{new_token()[:9]}@cache")

    logging.getLogger(__name__).error("Game %s failed: %s", game.pk, error, exc_info=error)

    assert f"Game {game.pk} failed" in log.text
    assert [each for each in [*secrets, *hand, "//me:"] if each in log.text] == []


def test_a_request_is_logged_by_its_route(log, client, ada):
    game = start_game(ada, Bot.EASY)
    client.get(seat_url(game.seat(1)))
    assert "GET /games/<slug:game_id>/link/" in log.text
    assert game.pk in log.text
    assert "key=" not in log.text


@pytest.mark.urls(__name__)
def test_djangos_own_messages_name_no_path(log, client, settings):
    settings.TEMPLATES = []
    client.raise_request_exception = False
    client.get("/broken/sésame/")
    assert "Internal Server Error: /broken/<key>/" in log.text
    assert "same/" not in log.text


def test_a_wrong_host_points_to_the_setting(db, client, caplog):
    assert client.get("/", headers={"Host": "other.example.org"}).status_code == 400
    assert "'other.example.org', because MADN_BASE_URL is http://cards.example.org" in caplog.text
    assert "Traceback" not in caplog.text


def test_json_is_one_line_a_record(caplog):
    caplog.handler.setFormatter(JsonFormatter())
    logging.getLogger("x").warning("two\nlines", exc_info=KeyError("k"), extra={"facts": {"ms": 3}})
    (line,) = map(json.loads, caplog.text.splitlines())
    assert (line["message"], line["exception"], line["ms"]) == ("two\nlines", "KeyError: 'k'", 3)
