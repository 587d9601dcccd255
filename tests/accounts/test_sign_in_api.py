from datetime import timedelta

import pytest

from accounts import credentials
from accounts.models import User
from games.models import Event
from games.services.seating import lobby, new_games
from games.services.seating.invitees import Invitee
from tests.accounts.visitors import CODE, ask_for_code, bearer, redeem
from tests.api.client import Api, problem
from tests.mail.sent import deliver
from tests.tables import at_once

MIA = "mia@example.org"


def test_a_newcomer_gets_from_nothing_to_a_game(db):
    code = ask_for_code("Mia@Example.org")
    assert not User.objects.exists()

    answer = redeem(MIA, code.lower().replace("-", " "), name="Mia Müller", language="de")
    assert (answer.status_code, answer["Cache-Control"]) == (201, "no-store")
    api = bearer(answer.json()["token"])
    me = api.get("me/").json()
    assert me == answer.json()["me"]
    assert (me["name"], me["language"], me["addresses"]) == ("Mia Müller", "de", [MIA])
    assert api.post("games/", {"opponents": [{"bot": "easy"}]}).status_code == 201


def test_the_same_routes_sign_in_and_change_nothing_of_the_account(ada):
    answer = redeem("ada@example.org", ask_for_code("ada@example.org"), name="Eve", language="de")
    me = answer.json()["me"]
    assert (me["player_id"], me["name"], me["language"]) == (ada.public_id, "Ada", "en")


@pytest.mark.parametrize(
    ("profile", "code"),
    [
        ({}, "name_needed"),
        ({"name": "JÜRGEN"}, "invalid"),
        ({"name": "<b>"}, "invalid"),
        ({"name": "Mia", "time_zone": "Mars/Olympus"}, "invalid"),
    ],
)
def test_a_code_stays_good_when_the_profile_is_refused(db, profile, code):
    User.objects.create_user("Jürgen")
    mailed = ask_for_code(MIA)
    assert problem(redeem(MIA, mailed, **profile)) == (400, code)
    assert redeem(MIA, mailed, name="Mia").status_code == 201


def test_a_code_works_once_for_its_own_address_and_not_for_long(ada, ben, clock):
    first, second = ask_for_code("ada@example.org"), ask_for_code("ada@example.org")
    assert problem(redeem("ben@example.org", first)) == (400, "wrong_code")
    assert redeem("ada@example.org", first).status_code == 201
    assert problem(redeem("ada@example.org", first)) == (400, "wrong_code")
    clock.shift(timedelta(minutes=30))
    assert problem(redeem("ada@example.org", second)) == (400, "wrong_code")


def test_of_racing_requests_one_gets_a_token(committing_db):
    code = ask_for_code(MIA)
    statuses = at_once(*[lambda: redeem(MIA, code, name="Mia").status_code] * 4)
    assert sorted(statuses) == [201, 400, 400, 400]


@pytest.mark.parametrize("signup", ["open", "invite"])
def test_answers_do_not_tell_who_has_an_account(ada, settings, clock, signup):
    settings.MADN_SIGNUP = signup

    def seen(address):
        answers = [Api().post("sign-in/code/", {"email": address}) for _ in range(5)]
        answers += [redeem(address, "BBBB-BBBB") for _ in range(6)]
        return [(answer.status_code, answer.content, dict(answer.headers)) for answer in answers]

    known = seen("ada@example.org")
    assert known == seen(MIA)
    assert [status for status, _, _ in known] == [202] * 4 + [429] + [400] * 5 + [429]


@pytest.mark.parametrize(
    "address", ["", "mia", '"a\\\rb"@example.org', "a@[127.0.0.1]", f"{'a' * 65}@example.org", 5]
)
def test_what_is_no_plain_address_is_refused(db, address):
    assert problem(Api().post("sign-in/code/", {"email": address})) == (400, "invalid")


def test_a_code_is_not_kept_once_it_is_sent(db):
    ask_for_code(MIA)
    assert Event.objects.get().data == {}


def test_a_code_that_could_not_go_out_in_time_is_not_sent(ada, clock):
    Api().post("sign-in/code/", {"email": "ada@example.org"})
    clock.shift(timedelta(minutes=30))
    assert deliver() == []
    assert Event.objects.get().data == {}


def test_a_newcomer_is_written_to_in_their_language(db):
    Api().post("sign-in/code/", {"email": MIA}, HTTP_ACCEPT_LANGUAGE="de")
    [mail] = deliver()
    assert mail.subject == "Willkommen! Hier ist dein Code"
    assert CODE.search(mail.body)


def test_signing_in_makes_room_among_too_many_tokens(ada, clock):
    for number in range(credentials.MAX_TOKENS):
        credentials.issue_token(ada, f"script {number}")
        clock.shift(1)
    assert redeem("ada@example.org", ask_for_code("ada@example.org")).status_code == 201
    names = set(ada.api_tokens.values_list("name", flat=True))
    assert len(names) == credentials.MAX_TOKENS
    assert "script 0" not in names


class TestAPrivateServer:
    @pytest.fixture(autouse=True)
    def _by_invitation(self, settings):
        settings.MADN_SIGNUP = "invite"

    def test_mails_its_players_and_no_stranger(self, ada):
        for address in (MIA, "ada@example.org"):
            Api().post("sign-in/code/", {"email": address})
        assert [mail.to for mail in deliver()] == [["ada@example.org"]]

    def test_admits_an_invited_address(self, ada):
        new_games.create_game(ada, [Invitee(MIA)])
        assert redeem(MIA, ask_for_code(MIA), name="Mia").status_code == 201

    def test_admits_the_holder_of_a_link_while_a_seat_is_open(self, ada, ben):
        game = new_games.create_game(ada, [lobby.OpenSeat()])
        link = {"invitation": f"http://cards.example.org/games/{game.pk}/"}
        in_time, late = ask_for_code(MIA, **link), ask_for_code("tom@example.org", **link)
        assert redeem(MIA, in_time, name="Mia", **link).status_code == 201
        lobby.join(game.pk, ben)
        assert problem(redeem("tom@example.org", late, name="Tom", **link)) == (
            403,
            "signup_closed",
        )

    @pytest.mark.parametrize("link", ["/", "/games/aaaaaaaaaaaa/", "http://[", "nonsense"])
    def test_is_not_opened_by_any_other_link(self, db, link):
        assert Api().post("sign-in/code/", {"email": MIA, "invitation": link}).status_code == 202
        assert deliver() == []
