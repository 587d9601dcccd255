from accounts.models import User
from games.models import Delivery
from games.services.identity import own_addresses
from games.services.identity.seat_links import seat_url
from games.services.notifying import addresses
from tests.accounts.visitors import CODE, add_address, ask_for_code, browser_of, mailed_code, redeem
from tests.api.client import Api, problem
from tests.mail.sent import deliver
from tests.tables import start_game

ADA, WORK = "ada@example.org", "work@example.org"


def test_an_address_counts_only_once_it_is_confirmed(ada):
    api = Api(ada)
    api.post("me/addresses/", {"email": "Work@example.org"})
    code = mailed_code(WORK)
    wrong = api.post("me/addresses/confirm/", {"email": WORK, "code": "BBBB-BBBB"})
    assert problem(wrong) == (400, "wrong_code")
    assert ada.addresses() == [ADA]

    assert api.post("me/addresses/confirm/", {"email": WORK, "code": code}).json()["results"] == [
        {"email": ADA, "primary": True, "bounced": False},
        {"email": WORK, "primary": False, "bounced": False},
    ]
    [notice] = deliver(ADA)
    assert WORK in notice.body
    assert redeem(WORK, ask_for_code(WORK)).json()["me"]["name"] == "Ada"


def test_a_code_adds_the_address_to_the_account_that_asked_and_does_nothing_else(ada, ben):
    Api(ada).post("me/addresses/", {"email": WORK})
    code = mailed_code(WORK)
    assert problem(redeem(WORK, code, name="Eve")) == (400, "wrong_code")
    by_ben = Api(ben).post("me/addresses/confirm/", {"email": WORK, "code": code})
    assert problem(by_ben) == (400, "wrong_code")


def test_an_unconfirmed_claim_does_not_keep_the_owner_from_signing_up(ada):
    api = Api(ada)
    api.post("me/addresses/", {"email": WORK})
    claim = mailed_code(WORK)
    assert redeem(WORK, ask_for_code(WORK), name="Owner").json()["me"]["name"] == "Owner"
    late = api.post("me/addresses/confirm/", {"email": WORK, "code": claim})
    assert problem(late) == (409, "address_taken")


def test_only_its_owner_learns_that_an_address_has_an_account(ada, lena):
    api = Api(ada)
    taken, free = (api.post("me/addresses/", {"email": a}) for a in ("lena@example.org", WORK))
    assert (taken.status_code, taken.content) == (free.status_code, free.content)
    [mail] = deliver(lena)
    assert not CODE.search(mail.body)
    fates = addresses.mail_to(ada).values_list("event__kind", "fate", "detail")
    assert list(fates) == [("account", "sent", "")] * 2


def test_choosing_and_removing_addresses(client, ada, ben):
    link = seat_url(start_game(ada, ben).seat(1))
    add_address(ada, WORK)
    api = Api(ada)
    api.post("me/addresses/primary/", {"email": WORK})
    assert ada.addresses() == [WORK, ADA]
    assert client.get(link, follow=True).status_code == 200

    left = api.post("me/addresses/remove/", {"email": WORK}).json()["results"]
    assert left == [{"email": ADA, "primary": True, "bounced": False}]
    assert client.get(link, follow=True).status_code != 200
    assert problem(api.post("me/addresses/remove/", {"email": ADA})) == (409, "last_address")
    for route in ("primary", "remove"):
        foreign = api.post(f"me/addresses/{route}/", {"email": "ben@example.org"})
        assert problem(foreign) == (404, "not_found")


def test_an_intruder_cannot_remove_the_owners_address_unnoticed(ada):
    add_address(ada, WORK)
    own_addresses.make_primary(ada, WORK)
    deliver()
    own_addresses.remove(ada, ADA)
    assert [mail.subject for mail in deliver(ADA)] == ["An address was removed from your account"]


def test_a_code_mailed_to_an_address_that_was_removed_since_signs_nobody_in(client, ada):
    add_address(ada, WORK)
    code_page = client.post("/accounts/login/", {"login": WORK}).url
    code = mailed_code(WORK)
    own_addresses.remove(ada, WORK)
    assert "wrong or too old" in client.post(code_page, {"code": code}).text


def test_the_number_of_addresses_is_capped(ada, monkeypatch):
    monkeypatch.setattr(own_addresses, "MAX_ADDRESSES", 1)
    assert problem(Api(ada).post("me/addresses/", {"email": WORK})) == (409, "too_many_addresses")


def bounce_a_turn(ada, ben):
    start_game(ada, ben)
    deliver()
    addresses.bounced(Delivery.objects.get(event__kind="turn"), "550 no such <b>user</b>")


def confirm_on_the_page(browser, address):
    code_page = browser.post("/account/mail/", {"send_code": "", "email": address}).url
    return browser.post(code_page, {"code": mailed_code(address)}, follow=True)


def test_a_bounce_shows_on_the_account_and_a_new_address_gets_the_waiting_turn(ada, ben):
    bounce_a_turn(ada, ben)
    browser = browser_of(ada)
    assert "Mail to you has come back" in browser.get("/account/").text
    page = browser.get("/account/mail/").text
    assert "550 no such &lt;b&gt;user" in page
    assert '<span class="badge bounced">' in page
    assert Api(ada).get("me/addresses/").json()["results"][0]["bounced"]

    assert "The address is confirmed." in confirm_on_the_page(browser, WORK).text
    assert ["Your turn" in mail.subject for mail in deliver(WORK)] == [True]


def test_confirming_a_bounced_address_again_turns_its_mail_on(ada, ben):
    bounce_a_turn(ada, ben)
    assert "came back" not in confirm_on_the_page(browser_of(ada), ADA).text
    assert ["Your turn" in mail.subject for mail in deliver(ADA)] == [True]


def test_the_page_chooses_and_removes_addresses(ada):
    add_address(ada, WORK)
    browser = browser_of(ada)
    browser.post("/account/mail/primary/", {"email": WORK})
    assert ada.addresses() == [WORK, ADA]
    browser.post("/account/mail/remove/", {"email": ADA})
    assert ada.addresses() == [WORK]
    assert browser.post("/account/mail/remove/", {"email": "\0"}).status_code == 400


def test_the_page_says_when_mail_is_turned_off(ada):
    User.objects.update(mail_mode="none")
    assert (
        "You have turned mail about your games off." in browser_of(ada).get("/account/mail/").text
    )
