import re
from datetime import UTC, datetime, time

import pytest
from django.test import Client

from accounts import credentials
from games.services.identity.seat_links import seat_url
from games.services.timekeeping import vacations
from games.web.account.urls import urlpatterns
from tests.accounts.visitors import bearer, browser_of, signed_in
from tests.api.client import Api, problem
from tests.mail.sent import deliver
from tests.tables import start_game

SETTINGS = {
    "save": "",
    "name": "Ada",
    "language": "en",
    "time_zone": "UTC",
    "mail_mode": "every_turn",
    "digest_at": "08:00",
}


@pytest.fixture
def browser(ada):
    return browser_of(ada)


def test_every_page_needs_a_sign_in_and_a_seat_link_is_none(client, ada, ben):
    client.get(seat_url(start_game(ada, ben).seat(1)), follow=True)
    for route in urlpatterns:
        path = "/account/" + re.sub("<.*>", "x", str(route.pattern))
        answer = client.get(path)
        answer = client.post(path) if answer.status_code == 405 else answer
        assert answer.url.startswith("/accounts/login/"), path


def test_a_form_from_another_site_is_refused(ada):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(ada)
    assert browser.post("/account/data/", {"erase": "", "confirmation": "Ada"}).status_code == 403


def test_saving_settings_speaks_the_new_language_at_once(browser, ada, settings):
    browser.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    changes = {"name": "Änne", "language": "de", "time_zone": "Europe/Vienna"}
    changes |= {"mail_mode": "digest", "quiet_from": "22:00", "quiet_until": "07:30"}
    answer = browser.post("/account/", SETTINGS | changes)
    assert answer.cookies[settings.LANGUAGE_COOKIE_NAME]["max-age"] == 0
    del browser.cookies[settings.LANGUAGE_COOKIE_NAME]
    assert "Gespeichert." in browser.get(answer.url).text
    ada.refresh_from_db()
    assert (ada.name, ada.time_zone, ada.mail_mode) == ("Änne", "Europe/Vienna", "digest")
    assert (ada.quiet_from, ada.quiet_until, ada.on_leaderboard) == (time(22), time(7, 30), False)


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"name": "BEN"}, "This name is taken."),
        ({"name": "<script>"}, "A name has 2 to 30"),
        ({"quiet_from": "22:00"}, "both a start and an end"),
        ({"time_zone": "Mars/Olympus"}, "Select a valid choice"),
    ],
)
def test_bad_settings_are_explained_and_nothing_is_saved(browser, ada, ben, change, error):
    page = browser.post("/account/", SETTINGS | {"language": "de"} | change).text
    assert error in page
    assert "<h1>Ada</h1>" in page
    ada.refresh_from_db()
    assert (ada.name, ada.language) == ("Ada", "en")


def test_a_vacation_runs_to_the_end_of_its_last_local_day(clock, lena):
    browser = browser_of(lena)
    page = browser.post("/account/", {"leave": "", "last_day": "2027-01-10"}, follow=True).text
    assert "10. Januar 2027" in page
    assert vacations.current_vacation(lena).ends_at == datetime(2027, 1, 10, 23, tzinfo=UTC)
    browser.post("/account/", {"come_back": ""})
    assert vacations.current_vacation(lena) is None


@pytest.mark.parametrize(
    ("day", "error"),
    [("9999-12-31", "more than you have left"), ("0001-01-01", "must end in the future")],
)
def test_an_impossible_vacation_is_explained(browser, ada, day, error):
    assert error in browser.post("/account/", {"leave": "", "last_day": day}).text
    assert vacations.current_vacation(ada) is None


def test_a_password_is_set_and_removed_and_its_owner_is_told(browser, ada):
    elsewhere = browser_of(ada)
    weak = browser.post("/account/access/", {"set_password": "", "password": "password"})
    assert "too common" in weak.text
    browser.post("/account/access/", {"set_password": "", "password": "red one, red two"})
    assert signed_in(browser).check_password("red one, red two")
    assert signed_in(elsewhere) is None
    browser.post("/account/access/password/remove/")
    assert not signed_in(browser).has_usable_password()
    assert [mail.subject for mail in deliver(ada)] == ["Your password was changed"] * 2


def test_a_token_is_shown_once_and_can_be_revoked(browser, ada, ben):
    answer = browser.post("/account/access/", {"new_token": "", "name": "<i>phone</i>"})
    secret = re.search(r"madn_\w{48}", answer.text)[0]
    assert "no-store" in answer["Cache-Control"]
    later = browser.get("/account/access/").text
    assert secret not in later
    assert "&lt;i&gt;phone" in later

    revoke = f"/account/access/tokens/{ada.api_tokens.get().pk}/revoke/"
    assert browser_of(ben).post(revoke).status_code == 404
    assert bearer(secret).get("me/").status_code == 200
    browser.post(revoke)
    assert problem(bearer(secret).get("me/")) == (401, "not_authenticated")


def test_the_number_of_tokens_is_capped(browser, ada, monkeypatch):
    monkeypatch.setattr(credentials, "MAX_TOKENS", 1)
    assert problem(Api(ada).post("me/tokens/", {"name": "more"})) == (409, "too_many_tokens")
    page = browser.post("/account/access/", {"new_token": "", "name": "more"})
    assert "Revoke one first." in page.text


def test_seat_links_are_revoked_by_page_and_by_api(client, browser, ada, ben):
    seat = start_game(ada, ben).seat(1)
    first = seat_url(seat)
    browser.post("/account/access/links/revoke/")
    second = seat_url(seat)
    assert Api(ada).delete("me/seat-links/").status_code == 204
    links = [first, second, seat_url(seat)]
    assert [client.get(link, follow=True).status_code for link in links] == [404, 404, 200]


def test_other_devices_are_signed_out_by_page_and_by_api(browser, ada):
    elsewhere = browser_of(ada)
    browser.post("/account/access/sessions/end/")
    assert (signed_in(browser), signed_in(elsewhere)) == (ada, None)
    assert Api(ada).delete("me/sessions/").status_code == 204
    assert signed_in(browser) is None
