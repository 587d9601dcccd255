from datetime import timedelta

import pytest
from django.test import Client, RequestFactory

from accounts.clients import client_of
from accounts.errors import OverQuota
from accounts.models import User
from accounts.rate_limits import Limit
from games.services.identity.preferences import set_password
from tests.accounts.visitors import ask_for_code, mailed_code, redeem, signed_in
from tests.api.client import problem
from tests.journeys.processes import free_port
from tests.mail.sent import deliver
from tests.tables import at_once

ADA, LOGIN = "ada@example.org", "/accounts/login/"
LIMIT = Limit("test", per_pair=2, per_address=3, per_client=4)


def passes(address, client):
    try:
        return bool(LIMIT.count(address, client))
    except OverQuota:
        return False


def test_limits_count_by_address_by_client_and_by_both(db):
    assert [passes("a", "home") for _ in range(3)] == [True, True, False]
    assert [passes("A", "work") for _ in range(2)] == [True, False]
    assert [passes(address, "home") for address in "bcd"] == [True, True, False]


def test_a_limit_lifts_when_it_says_however_often_one_knocks(db, clock):
    LIMIT.count("a", "home")
    clock.shift(timedelta(minutes=5))
    LIMIT.count("a", "home")
    with pytest.raises(OverQuota, match="10 minutes") as refusal:
        LIMIT.count("a", "home")
    clock.shift(refusal.value.wait_seconds - 1)
    assert not passes("a", "home")
    clock.shift(1)
    assert passes("a", "home")


def test_racing_attempts_do_not_slip_through(committing_db):
    assert sum(at_once(*[lambda: passes("a", "home")] * 8)) <= LIMIT.per_pair


def test_limits_can_be_lifted(db, settings):
    settings.MADN_RATE_LIMITS = False
    assert all(passes("a", "home") for _ in range(5))


@pytest.mark.parametrize(
    ("address", "client"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8::1:2:3:4", "2001:db8::/64"),
        ("", ""),
    ],
)
def test_a_client_is_an_address_or_an_ipv6_network(address, client):
    assert client_of(RequestFactory().get("/", REMOTE_ADDR=address)) == client


def test_wrong_passwords_stop_the_guesser_and_not_the_owner(ada):
    set_password(ada, "red one, red two")
    right = {"login": ADA, "password": "red one, red two"}
    guesser, owner = Client(), Client(REMOTE_ADDR="192.0.2.7")
    for _ in range(5):
        guesser.post(LOGIN, {"login": ADA, "password": "guess"})
    assert "too many tries" in guesser.post(LOGIN, right).text
    assert signed_in(guesser) is None
    for _ in range(6):
        assert owner.post(LOGIN, right).url == "/"
        owner.logout()


def test_pages_and_api_share_one_budget_of_mails(ada):
    for _ in range(4):
        ask_for_code(ADA)
    assert "too many tries" in Client().post(LOGIN, {"login": ADA}).text
    assert "too many tries" in Client().post("/accounts/signup/", {"name": "Jo", "email": ADA}).text


def test_the_code_page_sends_no_further_mail(client, ada):
    code_page = client.post(LOGIN, {"login": ADA}).url
    client.post(code_page, {"action": "resend"})
    assert len(deliver()) == 1


def test_signing_in_works_and_is_limited_while_redis_is_down(client, ada, settings):
    settings.CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": f"redis://127.0.0.1:{free_port()}",
        }
    }
    client.post(client.post(LOGIN, {"login": ADA}).url, {"code": mailed_code(ADA)})
    assert signed_in(client) == ada
    assert redeem(ADA, ask_for_code(ADA)).status_code == 201
    assert [problem(redeem(ADA, "wrong"))[0] for _ in range(6)] == [400] * 5 + [429]


def test_the_admins_own_form_is_no_way_around_the_limits(client, db):
    User.objects.create_superuser("Root", "red one, red two", email="root@example.org")
    for username in ("Root", "root@example.org"):
        client.post("/admin/login/", {"username": username, "password": "red one, red two"})
        assert signed_in(client) is None


def test_an_address_takes_25_wrong_codes_on_the_login_page_and_the_api_together(ada):
    refused = 0
    for visitor in range(10):
        client = Client(REMOTE_ADDR=f"192.0.2.{visitor}")
        code_page = client.post(LOGIN, {"login": ADA}).url
        pages = [client.post(code_page, {"code": "BBBB-BBBB"}).text for _ in range(5)]
        refused += sum("This code is wrong" in page for page in pages)

    assert refused == 25
    assert problem(redeem(ADA, "BBBB-BBBB")) == (429, "throttled")
