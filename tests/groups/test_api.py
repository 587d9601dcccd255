"""Groups by API."""

import pytest

from games.models import Game
from games.services.groups import members
from games.services.seating.invitees import Invitee
from games.services.seating.lobby import OpenSeat
from tests.api.client import Api, problem
from tests.groups.playing import (
    current,
    finish,
    gathered,
    invite,
    people,
    play_round,
    running,
    started,
)
from tests.social.endings import finished

ORGANISERS_ROUTES = [
    ("patch", "", {"name": "Mine"}),
    ("post", "start/", None),
    ("post", "pause/", None),
    ("post", "close/", None),
    ("post", "members/", {"bot": "easy"}),
    ("delete", "members/1/", None),
    ("put", "organiser/", {"member": 2}),
    ("put", "link/", None),
    ("delete", "link/", None),
]
MEMBERS_ROUTES = [
    *(("get", path, None) for path in ("", "games/", "seasons/1/")),
    *(("post", path, None) for path in ("join/", "leave/", "sit-out/", "come-back/")),
]


def test_an_organiser_who_does_not_play_runs_a_season_and_sees_every_result(ada):
    players, organiser = people(4), Api(ada)
    wanted = {
        "name": "Club",
        "members": [{"player": player.name} for player in players],
        "organiser_plays": False,
        "table_size": 2,
        "rounds": 3,
        "round_days": None,
        "turn_seconds": 7200,
    }
    response = organiser.post("groups/", wanted)
    assert (response.status_code, response.json()["status"]) == (201, "waiting")
    path = response["Location"]
    for player in players:
        assert Api(player).post(f"{path}join/").status_code == 200
    assert organiser.post(f"{path}start/").json()["round"] == 1
    for _round in range(3):
        play_round(ada.organised_groups.get())

    group = organiser.get(path).json()
    assert (group["status"], group["winners"], group["you"]) == ("finished", ["Kim 0"], None)
    assert group["standings"] == [
        {"player": f"Kim {n}", "points": 3 - n, "played": 3, "won": 3 - n} for n in range(4)
    ]
    games = organiser.get(f"{path}games/").json()["results"]
    assert [(game["group"], game["round"]) for game in games] == [
        (group["id"], number) for number in (3, 3, 2, 2, 1, 1)
    ]
    assert len(organiser.get(f"{path}games/?round=2&season=1").json()["results"]) == 2
    assert organiser.get("groups/").json()["results"] == [group]

    assert organiser.post(f"{path}start/").json()["season"] == 2
    past = organiser.get(f"{path}seasons/1/").json()
    assert (past["standings"], len(past["victories"])) == (group["standings"], 6)
    assert past["victories"][0] == {"player": "Kim 0", "beat": "Kim 1", "times": 1}
    assert problem(organiser.get(f"{path}seasons/3/")) == (404, "not_found")


def test_to_outsiders_a_group_and_its_games_do_not_exist(ada, ben, lena):
    group = started(ada, ben, OpenSeat())
    outsider = Api(lena)
    for method, path, body in [*ORGANISERS_ROUTES, *MEMBERS_ROUTES]:
        response = getattr(outsider, method)(f"groups/{group.pk}/{path}", body)
        assert problem(response) == (404, "not_found"), path
    assert outsider.get(f"games/{running(group)[0].pk}/").status_code == 404
    assert outsider.get("groups/").json()["results"] == []


def test_only_the_organiser_organises(ada, ben):
    group, member = started(ada, ben), Api(ben)
    for method, path, body in ORGANISERS_ROUTES:
        response = getattr(member, method)(f"groups/{group.pk}/{path}", body)
        assert problem(response) == (403, "forbidden"), path

    assert Api(ada).put(f"groups/{group.pk}/organiser/", {"member": 2}).json()["organiser"] == "Ben"
    assert member.post(f"groups/{group.pk}/pause/").json()["status"] == "paused"
    assert Api(ada).post(f"groups/{group.pk}/start/").status_code == 403


def test_members_and_organiser_watch_with_hands_hidden_and_cannot_move(ada, ben):
    group = started(ada, ben, *people(3), organiser_plays=False, table_size=2)
    [other] = [game for game in running(group) if not game.seat_of(ben)]
    Api(other.seat_on_turn.owner).move(other, "draw")
    for watcher in (Api(ada), Api(ben)):
        assert watcher.get(f"games/{other.pk}/").json()["you"] is None
        assert watcher.get(f"games/{other.pk}/moves/").json()["results"][0]["card"] is None
        assert watcher.get(f"games/{other.pk}/chat/").status_code == 403
        assert watcher.move(other, "resign", version=1).status_code == 403

    members.leave(group.pk, ben)
    assert Api(ben).get(f"games/{other.pk}/").status_code == 404


def test_an_invitation_shows_the_terms_but_no_games_or_standings(ada, ben, lena):
    group = play_round(started(ada, ben))
    members.add(group.pk, ada, Invitee("lena@example.org"))
    invited = Api(lena)
    [shown] = invited.get("groups/").json()["results"]
    assert (shown["you"], shown["standings"]) == (3, [])
    assert invited.get(f"groups/{group.pk}/games/").status_code == 403
    assert invited.get(f"games/{running(group)[0].pk}/").status_code == 404
    assert len(invited.post(f"groups/{group.pk}/join/").json()["standings"]) == 3


def test_only_the_organiser_sees_the_link_and_an_address_and_never_its_account(ada, ben, lena):
    group = gathered(ada, ben, Invitee("lena@example.org"), OpenSeat())
    Api(lena).post(f"groups/{group.pk}/leave/")
    own, other = (Api(each).get(f"groups/{group.pk}/") for each in (ada, ben))
    assert own.json()["members"][2] == {
        "member": 3,
        "player": "Guest 3",
        "player_id": None,
        "bot": None,
        "status": "left",
        "email": "lena@example.org",
    }
    assert own.json()["link"].endswith(f"?key={group.link_key}")
    assert "lena" not in other.text.lower()
    assert group.link_key not in other.text


def test_the_link_s_key_lets_a_stranger_join(ada, ben):
    path = f"groups/{invite(ada).pk}/"
    key = Api(ada).post(f"{path}members/", {"open": True}).json()["link"].partition("key=")[2]
    assert Api(ben).post(f"{path}join/", {"key": key}).json()["you"] == 2
    assert Api(ada).delete(f"{path}link/").json()["link"] is None


def test_sitting_out_coming_back_and_leaving_can_be_repeated(ada, ben):
    path, member = f"groups/{gathered(ada, ben).pk}/", Api(ben)
    for route, status in (("sit-out", "sitting_out"), ("come-back", "playing")):
        for _tap in range(2):
            assert member.post(f"{path}{route}/").json()["members"][1]["status"] == status
    assert [member.post(f"{path}leave/").status_code for _tap in range(2)] == [204, 204]
    assert member.get(path).status_code == 404


def test_changed_terms_hold_from_the_next_round_and_leave_the_others_alone(ada, ben):
    group, organiser = started(ada, ben, rounds=5, skip_weekends=True), Api(ada)
    organiser.patch(f"groups/{group.pk}/", {"rules": {"play_on": True}})
    wanted = {"name": "Cup", "turn_seconds": 7200, "rules": {"colour_limit": "table"}}
    shown = organiser.patch(f"groups/{group.pk}/", wanted).json()
    assert (shown["name"], shown["rounds"], shown["skip_weekends"]) == ("Cup", 5, True)
    assert shown["rules"] == {"play_on": True, "colour_limit": "table"}
    finish(running(group)[0])
    current(group)
    assert [game.turn_seconds for game in Game.objects.order_by("round")] == [259200, 7200]
    assert organiser.patch(f"groups/{group.pk}/", {"rounds": None}).json()["rounds"] is None


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"table_size": 5},
        {"rounds": 0},
        {"round_days": 366},
        {"turn_seconds": 1},
        {"members": [{"player": "Nobody"}]},
        {"members": [{"email": "ada@example.org"}]},
        {"tables": 3},
    ],
)
def test_bad_input_makes_no_group(ada, wrong):
    assert problem(Api(ada).post("groups/", {"name": "Club"} | wrong)) == (400, "invalid")
    assert not ada.organised_groups.exists()


def test_a_retry_with_a_key_makes_one_group(ada):
    def post(name):
        return Api(ada).post("groups/", {"name": name}, headers={"Idempotency-Key": "k"})

    assert post("Club").json()["id"] == post("Club").json()["id"]
    assert problem(post("Cup")) == (409, "key_reused")


def test_a_finished_game_becomes_a_group_in_one_step_and_the_feed_tells(ada, ben):
    game = finished(ada, ben)
    made = Api(ada).post(f"games/{game.pk}/keep-playing/").json()
    invitation = Api(ben).get("events/").json()["results"][-1]
    assert (invitation["type"], invitation["data"]["group"]) == ("group_invited", made["id"])
    assert Api(ben).post(f"games/{game.pk}/keep-playing/").json()["id"] == made["id"]
    assert len(running(ada.organised_groups.get())) == 1


def test_a_group_s_queries_do_not_grow_with_it(ada, django_assert_max_num_queries):
    group, organiser = play_round(started(ada, *people(8))), Api(ada)
    with django_assert_max_num_queries(9):
        organiser.get(f"groups/{group.pk}/")
