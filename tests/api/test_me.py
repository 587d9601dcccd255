import pytest

from games.services.identity import wards
from tests.api.client import Api, problem


def test_preferences_are_stored(ada):
    wanted = {
        "name": "Ädä",
        "language": "de",
        "time_zone": "Europe/Vienna",
        "mail_mode": "digest",
        "digest_at": "18:30:00",
        "quiet_from": "22:00:00",
        "quiet_until": "07:00:00",
    }

    Api(ada).patch("me/", wanted)

    me = Api(ada).get("me/").json()
    assert me.items() >= wanted.items()
    assert (me["player_id"], me["addresses"]) == (ada.public_id, ["ada@example.org"])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"name": "ＢＥＮ"}, "name: This name is taken."),
        ({"name": "<b>Ada</b>"}, "name: A name has"),
        ({"name": "ada@example.org"}, "name: A name has"),
        ({"time_zone": "../etc/passwd"}, "time_zone: This is no time zone."),
        ({"quiet_from": "22:00"}, "quiet_until: Quiet hours need both"),
        ({"is_staff": True}, "is_staff: There is no such field."),
    ],
)
def test_a_bad_change_stores_nothing(ada, ben, change, complaint):
    before = Api(ada).get("me/").json()

    response = Api(ada).patch("me/", {"mail_mode": "none", **change})

    assert problem(response) == (400, "invalid")
    assert response.json()["detail"].startswith(complaint)
    assert Api(ada).get("me/").json() == before


def test_a_ward_is_not_shown_the_guardians_addresses(ada):
    assert Api(wards.add_ward(ada, "Mia")).get("me/").json()["addresses"] == []
