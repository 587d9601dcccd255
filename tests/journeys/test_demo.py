"""`madn serve --demo`, as a newcomer meets it."""

import re

from tests.journeys.client import Client, fetch


def visitor(site, server):
    """Return the client and the game that the greeting names."""
    server.wait_for("Ctrl-C")
    token, url = re.search(r'curl -H "Authorization: Bearer (\S+)" (\S+)', server.output).groups()
    game = fetch(url, headers={"Authorization": f"Bearer {token}"}).json
    return Client(site.url, token), game


def test_a_whole_game_over_a_restart(site):
    del site.env["MADN_BASE_URL"]
    server = site.serve("--demo")
    demo, game = visitor(site, server)
    played = demo.take_turn(demo.wait_for_turn(game))

    assert server.stop() == 0
    assert server.members() == set()
    assert "Traceback" not in server.output

    again, game = visitor(site, server.start())
    assert (again.token, game["id"]) == (demo.token, played["id"])
    assert game["version"] >= played["version"]
    assert demo.play_out(game)["status"] == "finished"

    record = demo.request("GET", f"games/{game['id']}/record/").text
    assert site.madn("verify", "-", stdin=record).stdout == "-: ok\n"
