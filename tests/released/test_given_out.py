"""What the release gave out still works after an upgrade. `make_given_out.py` tells its story."""

import json

import pytest

from accounts.models import User
from games.models import Bounce, Game, ReplyToken
from tests.released import STORED
from tests.released.channels import api, browser, reply, tick, whole_text


def ask(given, name, path):
    response = api(given["api_tokens"][name], "GET", path)
    assert response.status_code == 200
    return response.json()


def create_game(given, body, key):
    return api(given["api_tokens"]["ada"], "POST", "games/", body, **{"Idempotency-Key": key})


def signed_in_as(client):
    response = client.get("/account/")
    return response.status_code == 200 and response.wsgi_request.user.name


def test_the_backup_is_restored_and_its_games_replay(restored, given):
    assert f"All {Game.objects.count()} games agree" in restored[1]
    record = json.loads((STORED / "record.json").read_text("utf-8"))
    assert ask(given, "ben", f"games/{given['finished']}/record/").items() >= record.items()


def test_an_api_token_names_its_player(given):
    assert ask(given, "lena", "me/")["name"] == "Lena"


def test_a_session_stays_signed_in(given):
    assert signed_in_as(browser(given["session"])) == "Ada"


def test_a_login_link_signs_in_once(given):
    client = browser()
    client.post(given["login_link"])
    assert signed_in_as(client) == "Ada"
    assert browser().post(given["login_link"]).status_code == 410


def test_a_seat_link_opens_its_seat_unless_it_was_revoked(given):
    opened = browser().get(given["seat_link"], follow=True)
    assert (opened.status_code, opened.request["PATH_INFO"]) == (200, f"/games/{given['game']}/")
    assert browser().get(given["revoked_seat_link"], follow=True).status_code == 404


def test_a_visit_by_seat_link_goes_on(given):
    table = f"/games/{given['game']}/?seat=1"
    assert browser(given["seat_cookies"]).get(table).status_code == 200
    assert browser().get(table).status_code != 200


def test_an_unsubscribe_link_stops_the_mail(given):
    browser().post(given["unsubscribe_link"], {"List-Unsubscribe": "One-Click"})
    assert ask(given, "ada", "me/")["mail_mode"] == "none"


def test_an_invitation_is_accepted_by_its_link(given):
    browser().post(given["invitation"]["link"], {"name": "Guest"})
    assert ask(given, "ada", f"games/{given['invitation']['game']}/")["status"] == "active"


def test_an_invitation_is_accepted_by_a_reply(given):
    reply("guest@example.org", given["invitation"]["token"], "yes")
    assert ask(given, "ada", f"games/{given['invitation']['game']}/")["status"] == "active"


def test_a_never_invite_link_stops_invitations(given):
    assert browser().post(given["invitation"]["never_link"]).status_code == 200
    for name in ("guest", "other"):
        body = {"opponents": [{"email": f"{name}@example.org"}]}
        api(given["api_tokens"]["ben"], "POST", "games/", body)

    written_to = {address for sent in tick() for address in sent.to}

    assert written_to & {"guest@example.org", "other@example.org"} == {"other@example.org"}


@pytest.mark.parametrize("name", ["ada", "lena", "dora"], ids=["English", "German", "digest"])
def test_a_number_means_the_choice_that_the_mail_showed(given, name):
    mail = given["replies"][name]
    reply(f"{name}@example.org", mail["token"], "2")
    log = ask(given, name, f"games/{mail['game']}/moves/?after={mail['version']}")["results"]
    chosen = mail["second_choice"]
    assert [entry["action"] for entry in log][: len(chosen)] == chosen


def test_a_yes_answers_the_question_that_the_mail_asked(given):
    reply("ben@example.org", given["resignation"]["token"], "yes")
    assert ask(given, "ben", f"games/{given['resignation']['game']}/")["ending"] == "resignation"


def test_a_reply_that_was_handled_is_known_when_it_comes_again(given):
    assert reply(*given["handled_reply"]) == "dropped: received before"


@pytest.mark.parametrize(("name", "profile"), [("ben", {}), ("newcomer", {"name": "Newcomer"})])
def test_a_code_signs_in_or_up_at_the_api(given, name, profile):
    body = {"email": f"{name}@example.org", "code": given["codes"][name], **profile}
    response = api(None, "POST", "sign-in/token/", body)
    assert response.status_code == 201
    assert response.json()["me"]["name"] == name.title()


def test_a_code_adds_an_address_at_the_api(given):
    body = {"email": "ben2@example.org", "code": given["codes"]["ben2"]}
    api(given["api_tokens"]["ben"], "POST", "me/addresses/confirm/", body)
    assert "ben2@example.org" in ask(given, "ben", "me/")["addresses"]


@pytest.mark.parametrize(
    ("mailbox", "name"),
    [("ada", "Ada"), ("eva", "Eva"), ("ada2", "Ada")],
    ids=["signing in", "signing up", "adding an address"],
)
def test_a_page_that_waits_for_a_code_takes_it(given, mailbox, name):
    pending = given["code_pages"][mailbox]
    client = browser(pending["cookies"])

    assert client.post(pending["page"], {"code": "BBBB-BBBB"}).status_code == 200
    assert client.post(pending["page"], {"code": pending["code"]}).status_code == 302

    assert signed_in_as(client) == name
    assert f"{mailbox}@example.org" in User.objects.get(name=name).addresses()


@pytest.mark.parametrize(
    ("path", "body", "usual"), [("sign-in/code/", {}, 202), ("sign-in/token/", {"code": "x"}, 400)]
)
def test_attempts_at_signing_in_stay_counted(given, path, body, usual):
    assert api(None, "POST", path, {"email": "eager@example.org", **body}).status_code == 429
    assert api(None, "POST", path, {"email": "calm@example.org", **body}).status_code == usual


def test_an_idempotency_key_finds_its_game(given):
    for request in given["new_games"]:
        again = create_game(given, request["body"], request["key"])
        assert again.json().get("id") == request["game"], request["body"]
        other = create_game(given, request["body"] | {"turn_seconds": 7200}, request["key"])
        assert other.json()["code"] == "key_reused"


def test_the_form_for_a_new_game_sent_again_finds_its_game(given):
    for sent in given["new_game_forms"]:
        assert browser(given["session"]).post("/new/", sent["form"]).url == sent["leads_to"]


def test_a_repeated_move_succeeds_and_changes_nothing(given):
    game = f"games/{given['move']['game']}/"
    version = ask(given, "ada", game)["version"]
    again = api(given["api_tokens"]["ada"], "POST", f"{game}moves/", given["move"]["body"])
    assert (again.status_code, again.json().get("version")) == (200, version)


def test_queued_mail_goes_out_with_the_same_tokens_links_and_codes(given):
    outbox = {sent.extra_headers["Message-ID"]: sent for sent in tick()}
    for queued in given["queued_mail"]:
        if queued["kind"] == "unreachable":  # no longer true: the address gets a fresh try
            continue
        if queued["kind"] == "digest":  # see the next test
            continue
        assert queued["id"] in outbox, queued["kind"]
        sent = outbox[queued["id"]]
        assert sent.to == queued["to"]
        assert [each for each in queued["holds"] if each not in whole_text(sent)] == [], queued


@pytest.mark.parametrize("side", range(3))
def test_a_queued_mail_whose_choices_now_rank_otherwise_is_a_new_mail(given, side):
    """The first attempt may have arrived, so its tokens keep the choices that it showed."""
    [queued] = [each for each in given["queued_mail"] if each["kind"] == "digest"]
    links = [each for each in queued["holds"] if each.startswith("/")]
    earlier = ReplyToken.objects.filter(pk__in=queued["holds"]).order_by("pk")[side]

    [sent] = [mail for mail in tick() if mail.to == queued["to"]]
    assert sent.extra_headers["Message-ID"] != queued["id"]
    assert [each for each in queued["holds"] if each in whole_text(sent)] == links

    reply("dora@example.org", earlier.pk, "1")
    log = ask(given, "dora", f"games/{earlier.seat.game_id}/moves/?after={earlier.version}")
    chosen = earlier.choices[0]
    assert [entry["action"] for entry in log["results"]][: len(chosen)] == chosen


def test_an_address_that_was_marked_dead_gets_a_fresh_try(given):
    assert Bounce.objects.exists()
    tick()
    assert not Bounce.objects.exists()
    assert not User.objects.filter(mail_bounces=True).exists()
