from accounts.codes import new_code
from accounts.models import User
from games.models import Invitation
from games.services.identity import privacy, sign_in, wards
from games.services.seating import invitations, new_games
from games.services.seating.invitees import Invitee
from games.services.seating.lobby import OpenSeat
from tests.accounts.test_settings_pages import SETTINGS
from tests.accounts.visitors import browser_of
from tests.api.client import Api


def sign_up(name, link=""):
    address = f"{name.lower()}@example.net"
    return sign_in.find_or_create_account(address, new_code(address), "client", link, name=name)


def test_it_is_on_for_whoever_comes_by_an_invitation(ada):
    invited = [Invitee("oma@example.net", "Oma"), Invitee("opa@example.net")]
    game = new_games.create_game(ada, [*invited, OpenSeat()])
    oma = invitations.accept(Invitation.objects.get(name="Oma"))
    sign_up("Opa")
    sign_up("Tom", f"/games/{game.pk}/")
    sign_up("Stranger")
    wards.add_ward(oma, "Mia")
    assert {user.name for user in User.objects.filter(whole_turns=True)} == {"Oma", "Opa", "Tom"}


def test_it_is_set_on_the_page_and_in_the_api_and_exported(ada):
    mia, browser = wards.add_ward(ada, "Mia"), browser_of(ada)
    for player, page in [(ada, "/account/"), (mia, f"/account/family/{mia.public_id}/")]:
        assert 'name="whole_turns"' in browser.get(page).text
        browser.post(page, SETTINGS | {"name": player.name, "whole_turns": "on"})
        player.refresh_from_db()
        assert privacy.export(player)["account"]["whole_turns"] is True
    assert Api(ada).patch("me/", {"whole_turns": False}).json()["whole_turns"] is False
