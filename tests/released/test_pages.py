"""Every address that a browser may have kept still leads somewhere."""

from django.urls import is_valid_path

from tests.released.channels import browser

# Below each prefix, separated by spaces. A dot stands for the prefix itself.
PAGES = {
    "/": ". health/ health/jobs/ metrics language/ lobby/ new/ rules/ imprint/ privacy/"
    " leaderboard/ blocks/ blocks/1/lift/",
    "/accounts/": "login/ login/code/ login/link/ logout/ signup/ signup/code/",
    "/account/": ". mail/ mail/confirm/ mail/primary/ mail/remove/ family/ data/ data/download/",
    "/account/access/": ". password/remove/ links/revoke/ sessions/end/ tokens/k3v9/revoke/",
    "/account/family/k3v9x2qa7m4d/": ". sign-out/ code/",
    "/admin/": "login/ logout/",
    "/games/k3v9x2qa7m4d/": ". link/ join/ decline/ cancel/ move/ hint/ resign/ hand-over/"
    " take-back/ replay/ record/ report/ rematch/ seats/2/ seats/2/report/ seats/2/block/"
    " talk/ talk/say/ talk/news/ talk/1/report/",
    "/mail/": "invitation/ unsubscribe/ never-invite/ box/ box/1/ box/1/html/",
    "/players/k3v9x2qa7m4d/": ". report/ block/",
}
# These are opened for real, since a pattern of the admin may match any word.
ADMIN_PAGES = {
    "/admin/": ". games/ accounts/ accounts/user/",
    "/admin/games/": "game/ logentry/ auditentry/ delivery/ inboundmail/ report/ message/",
    "/admin/accounts/user/{user}/": "change/ warn/ rename/ lift/ suspend/ appoint/ dismiss/",
    "/admin/games/game/{game}/": "change/ pause/ resume/ extend/ resend/ seat_bot/ unseat_bot/"
    " abort/",
    "/admin/games/delivery/{delivery}/": "change/ retry/",
    "/admin/games/message/{message}/": "change/ hide/",
    "/admin/games/report/{report}/": "change/ resolve/",
}


def addresses(pages):
    return [prefix + page.strip(".") for prefix in pages for page in pages[prefix].split()]


def test_every_address_has_a_page():
    assert [address for address in addresses(PAGES) if not is_valid_path(address)] == []


def test_every_page_of_the_admin_opens(given):
    admin = browser(given["moderators_session"])
    statuses = {
        page: admin.get(page.format(**given["rows"])).status_code for page in addresses(ADMIN_PAGES)
    }
    assert statuses == dict.fromkeys(statuses, 200)


def test_the_api_can_be_browsed(client):
    assert client.get("/api/v1/docs/").status_code == 200
