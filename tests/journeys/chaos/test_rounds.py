"""A group's season, dealt by two workers that are killed on the way."""

import pytest

from tests.journeys.chaos.cluster import Cluster
from tests.journeys.chaos.test_chaos import needs_servers
from tests.journeys.processes import wait_until

pytestmark = pytest.mark.slow

ROUNDS = 5


@needs_servers
def test_each_round_is_dealt_once_and_all_six_meet_once(site):
    site.env |= {"DATABASE_URL": Cluster(site).url, "MADN_SWEEP_SECONDS": "1"}
    site.env["MADN_LEASE_SECONDS"] = "12"
    site.use_redis()
    site.serve()
    workers = site.worker(), site.worker()
    site.beat()
    ada, *players = map(site.adduser, ["Ada", "Ben", "Eva", "Kim", "Lea", "Mia", "Tom"])
    wanted = {
        "name": "Club",
        "members": [{"player": player.name} for player in players],
        "organiser_plays": False,
        "table_size": 2,
        "rounds": ROUNDS,
    }
    group = f"groups/{ada.post('groups/', **wanted)['id']}/"
    for player in players:
        player.post(f"{group}join/")
    ada.post(f"{group}start/")

    def games(query=""):
        return ada.get(f"{group}games/{query}")["results"]

    for number in range(1, ROUNDS + 1):
        for game in wait_until(lambda n=number: games(f"?round={n}"), f"round {number}", 90):
            last = max(seat["player"] for seat in game["seats"])
            [loser] = [player for player in players if player.name == last]
            loser.move(game, "resign")
        if number == 2:  # just as the next round has become due
            for worker in workers:
                worker.kill()
            for worker in workers:
                worker.start()

    wait_until(lambda: ada.get(group)["status"] == "finished", "the end", 90)
    assert sorted(game["round"] for game in games()) == sorted([*range(1, ROUNDS + 1)] * 3)
    standings = ada.get(group)["standings"]
    assert [(row["player"], row["points"], row["played"]) for row in standings] == [
        (player.name, ROUNDS - rank, ROUNDS) for rank, player in enumerate(players)
    ]
    site.madn("audit")
