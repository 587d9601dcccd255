from datetime import timedelta

import pytest

from accounts.models import User
from games.models import Report
from games.services.identity import privacy
from games.services.pruning import prune
from games.services.social import talk
from tests.api.client import Api, problem
from tests.mail.sent import deliver
from tests.tables import start_game


def report(player, **about):
    return Api(player).post("reports/", {"reason": "unkind", **about})


def copied():
    return [(line["author"], line["text"]) for line in Report.objects.get().copy["lines"]]


def test_a_reported_line_is_copied_with_what_led_to_it(game, ada, ben):
    talk.say(game.pk, ada, "Hello")
    line = talk.say(game.pk, ben, "You fool")
    talk.say(game.pk, ben, "Later")

    made = report(ada, message_id=line.pk, comment="Not nice").json()

    assert (made["subject"], made["comment"]) == ("message", "Not nice")
    assert copied() == [("Ada", "Hello"), ("Ben", "You fool")]
    stored = Report.objects.get()
    assert [line["reported"] for line in stored.copy["lines"]] == [False, True]
    assert (stored.accused, stored.game, stored.message) == (ben, game, line)
    assert Api(ada).get("reports/").json()["results"] == [made]
    assert Api(ben).get("reports/").json()["results"] == []


def test_the_moderators_get_one_mail_however_often_it_is_sent(game, ada, ben):
    moderator = User.objects.create_user("Mia", "mia@example.org", is_staff=True, is_superuser=True)
    deliver()
    assert report(ada, game_id=game.pk).json() == report(ada, game_id=game.pk).json()
    assert [sent.to for sent in deliver()] == [moderator.addresses()]


def test_a_new_insult_makes_a_new_report(game, ada, ben):
    first = report(ada, player_id=ben.public_id).json()
    talk.say(game.pk, ben, "You fool")
    assert report(ada, player_id=ben.public_id).json()["id"] != first["id"]


def test_a_player_s_report_copies_only_what_was_said_at_the_reporter_s_tables(game, ada, ben, lena):
    talk.say(game.pk, ben, "To Ada")
    talk.say(start_game(ben, lena).pk, ben, "To Lena")
    report(ada, player_id=ben.public_id)
    assert copied() == [("Ben", "To Ada")]


def test_a_spectator_reports_a_game_but_reaches_none_of_its_talk(ada, ben, lena):
    game = start_game(ada, ben, public=True)
    line = talk.say(game.pk, ben, "Between us")

    assert problem(report(lena, message_id=line.pk)) == (404, "not_found")
    assert problem(report(lena, game_id=start_game(ada, ben).pk)) == (404, "not_found")
    assert report(lena, game_id=game.pk).status_code == 201
    assert Report.objects.get().copy == {"players": ["Ada", "Ben"], "lines": []}


def test_the_copy_outlives_its_author_for_the_stated_time_and_no_longer(clock, game, ada, ben):
    line = talk.say(game.pk, ben, "You fool")
    made = report(ada, message_id=line.pk, comment="Ben is mean").json()
    privacy.erase(ben)
    assert made["copy_kept_until"] == "2027-04-04T12:00:00Z"

    clock.shift(timedelta(days=90, seconds=-1))
    prune()
    assert copied() == [("Ben", "You fool")]
    clock.shift(1)
    prune()
    assert Report.objects.values_list("copy", "comment").get() == (None, "")


@pytest.mark.parametrize(
    "about",
    [
        {},
        {"message_id": 1, "game_id": "a" * 12},
        {"message_id": 2**70},
        {"game_id": "a" * 12, "reason": "boredom"},
        {"game_id": "a" * 12, "comment": "x" * 1001},
    ],
)
def test_an_unclear_report_is_refused(ada, about):
    assert problem(report(ada, **about)) == (400, "invalid")


def test_nobody_reports_themselves(ada):
    assert problem(report(ada, player_id=ada.public_id)) == (400, "invalid")


def test_reports_are_limited(clock, ada, ben):
    answers = [report(ada, player_id=ben.public_id, comment=str(n)) for n in range(11)]
    assert [answer.status_code for answer in answers] == [201] * 10 + [429]
