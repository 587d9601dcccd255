"""The web processes' pool, on a Postgres that is killed or keeps a request waiting."""

import psycopg
import pytest

from tests.journeys.chaos.cluster import INITDB, Cluster
from tests.journeys.client import fetch
from tests.journeys.processes import wait_until

pytestmark = pytest.mark.slow


@pytest.mark.skipif(not INITDB, reason="needs the programs of a Postgres server")
def test_requests_get_503_while_postgres_is_down_and_go_on_afterwards(site):
    cluster = Cluster(site)
    site.env["DATABASE_URL"] = cluster.url
    site.serve()
    ada = site.adduser("Ada")
    game = ada.wait_for_turn(ada.start_game("easy"))

    cluster.kill()
    refused = ada.request("GET", f"games/{game['id']}/")
    assert (refused.status, refused.json["code"]) == (503, "unavailable")
    assert refused.headers["Retry-After"] == "5"
    assert [fetch(site.url + path).status for path in ("/health/", "/lobby/")] == [503, 503]

    cluster.start()
    wait_until(lambda: fetch(f"{site.url}/health/").status == 200, "the pool to connect again")
    assert ada.take_turn(game)["version"] > game["version"]


def test_a_statement_that_takes_too_long_is_a_503_but_only_in_a_web_process(site, postgres):
    site.env["MADN_QUERY_SECONDS"] = "1"
    site.serve()
    ada = site.adduser("Ada")
    game = ada.wait_for_turn(ada.start_game("easy"))
    move = {"version": game["version"], "actions": ["draw"]}

    with psycopg.connect(site.env["DATABASE_URL"]) as other:
        other.execute("SELECT 1 FROM games_game FOR UPDATE")
        assert ada.request("POST", f"games/{game['id']}/moves/", move).status == 503

    assert ada.request("POST", f"games/{game['id']}/moves/", move).status == 200
    sleep = "from django.db import connection; connection.cursor().execute('SELECT pg_sleep(1.5)')"
    assert site.madn("shell", "--command", sleep).returncode == 0
