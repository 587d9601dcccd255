import re

import pytest
from django.test import Client

from accounts.codes import login_link
from accounts.models import User
from games.services.identity import wards
from tests.accounts.visitors import bearer, browser_of, mailed_code, signed_in
from tests.api.client import Api, problem
from tests.mail.sent import deliver
from tests.tables import start_game


@pytest.fixture
def mia(lena):
    return wards.add_ward(lena, "Mia")


def test_a_ward_starts_with_the_guardians_preferences_and_off_the_leaderboard(lena):
    api = Api(lena)
    made = api.post("me/wards/", {"name": "Mia", "mail_mode": "digest"}).json()
    assert (made["language"], made["time_zone"]) == ("de", "Europe/Berlin")
    assert (made["guardian"], made["mail_mode"], made["on_leaderboard"]) == (
        "Lena",
        "digest",
        False,
    )
    assert api.get("me/wards/").json()["results"] == [made]
    assert problem(api.post("me/wards/", {"name": "MIA"})) == (400, "invalid")


def test_a_wards_turn_comes_to_the_guardian_with_their_name(lena, mia):
    start_game(mia, lena)
    [mail] = deliver("lena@example.org")
    assert mail.subject.startswith("Mia: ")


def test_a_guardian_changes_a_ward_and_makes_a_token_for_them(lena, mia):
    api, ward = Api(lena), f"me/wards/{mia.public_id}/"
    assert api.patch(ward, {"name": "Mimi"}).status_code == 200
    token = api.post(ward + "tokens/", {"name": "tablet"}).json()["token"]
    assert bearer(token).get("me/").json()["name"] == "Mimi"
    assert api.delete(ward + "tokens/").status_code == 204
    assert problem(bearer(token).get("me/")) == (401, "not_authenticated")


def test_nobody_else_gets_at_a_ward(ada, mia):
    api, ward = Api(ada), f"me/wards/{mia.public_id}/"
    assert problem(api.patch(ward, {"name": "Mimi"})) == (404, "not_found")
    for route in ("tokens/", "erase/", "address/", "address/confirm/"):
        assert problem(api.post(ward + route, {"name": "Mia"})) == (404, "not_found")
    page = browser_of(ada).post(f"/account/family/{mia.public_id}/", {"make_link": ""})
    assert page.status_code == 404


def test_a_ward_has_no_wards_and_does_not_erase_itself(mia):
    api = Api(mia)
    assert problem(api.post("me/wards/", {"name": "Teddy"})) == (403, "forbidden")
    assert problem(api.post("me/erase/", {"name": "Mia"})) == (403, "forbidden")
    browser_of(mia).post("/account/data/", {"erase": "", "confirmation": "Mia"})
    assert User.objects.named("Mia").exists()


def test_the_number_of_wards_is_capped(lena, mia, monkeypatch):
    monkeypatch.setattr(wards, "MAX_WARDS", 1)
    assert problem(Api(lena).post("me/wards/", {"name": "Tom"})) == (409, "too_many_wards")


def test_a_ward_who_is_given_an_address_stands_alone(lena, mia):
    api, route = Api(lena), f"me/wards/{mia.public_id}/address/"
    made_by_lena, form = Api(mia), {"email": "mia@example.org"}
    assert api.post(route, form).status_code == 202
    form["code"] = mailed_code(form["email"])
    assert api.post(route + "confirm/", form).status_code == 204

    assert problem(made_by_lena.get("me/")) == (401, "not_authenticated")
    mia.refresh_from_db()
    assert (mia.guardian, mia.addresses()) == (None, ["mia@example.org"])
    assert [mail.subject for mail in deliver(lena)] == ["Mia hat jetzt eine eigene Adresse"]


def test_a_guardian_gives_a_ward_an_address_on_the_pages(ada):
    tom, browser = wards.add_ward(ada, "Tom"), browser_of(ada)
    page = f"/account/family/{tom.public_id}/"
    code_page = browser.post(page, {"send_code": "", "email": "tom@example.org"}).url
    answer = browser.post(code_page, {"code": mailed_code("tom@example.org")}, follow=True)
    assert "Tom now has an address of their own" in answer.text
    assert User.objects.with_address("tom@example.org").get() == tom
    assert browser.get(page).status_code == 404


def test_a_guardian_looks_after_a_ward_on_the_pages(ada):
    browser, tablet = browser_of(ada), Client()
    assert "Tom can play now" in browser.post("/account/family/", {"name": "Tom"}, follow=True).text
    tom = ada.wards.get()
    page = f"/account/family/{tom.public_id}/"

    link = re.search(r"http://\S+key=[\w-]+", browser.post(page, {"make_link": ""}).text)[0]
    tablet.post(link)
    assert signed_in(tablet) == tom
    for own_page in ("", "mail/", "access/", "data/", "data/download/"):
        answer = tablet.get(f"/account/{own_page}")
        assert answer.status_code == 200
        assert "ada@example.org" not in answer.text

    browser.post(page + "sign-out/")
    assert (signed_in(tablet), signed_in(browser)) == (None, ada)
    browser.post(page, {"erase": "", "confirmation": "tom"})
    assert User.objects.get() == ada


def test_a_ward_cannot_be_talked_into_handing_the_account_to_another_address(lena, mia):
    api, form = Api(mia), {"email": "stranger@example.org"}
    assert problem(api.post("me/addresses/", form)) == (403, "forbidden")
    assert browser_of(mia).post("/account/mail/", {"send_code": "", **form}).status_code == 403
    assert deliver() == []

    Api(lena).post(f"me/wards/{mia.public_id}/address/", form)
    form["code"] = mailed_code(form["email"])
    assert problem(api.post("me/addresses/confirm/", form)) == (403, "forbidden")


def test_signing_a_ward_out_ends_unused_links_and_webhooks_too(lena, mia, client):
    link = login_link(mia)
    mia.webhooks.create(url="https://example.org/hook")
    Api(lena).delete(f"me/wards/{mia.public_id}/tokens/")
    assert client.post(link).status_code == 410
    assert not mia.webhooks.exists()
