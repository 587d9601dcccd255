"""The services themselves decide who may act for a ward, whichever way in calls them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import codes, credentials
from accounts.errors import Forbidden, NotFound
from games.bots.roster import Bot
from games.services.identity import own_addresses, preferences, privacy, wards
from games.services.seating.new_games import create_game
from games.services.timekeeping import vacations

ADDRESS = "mia@example.org"
GUARDIANS_ALONE = {
    "send_code": lambda ward, by: own_addresses.send_code(ward, ADDRESS, "", by),
    "confirm": lambda ward, by: own_addresses.confirm(
        ward, ADDRESS, codes.new_code(ADDRESS, ward), "", by
    ),
    "erase": lambda ward, by: privacy.erase_if_named(ward, ward.name, by),
}
WARDS_TOO = {
    "token": lambda ward, by: credentials.issue_token(ward, "t", by=by),
    "link": codes.login_link,
    "preferences": lambda ward, by: preferences.change_preferences(ward, by=by, language="de"),
    "leave": lambda ward, by: vacations.go_on_vacation(ward, timezone.now() + timedelta(1), by),
    "return": vacations.end_vacation,
    "game": lambda ward, by: create_game(ward, [Bot.EASY], by=by),
}
ALL = GUARDIANS_ALONE | WARDS_TOO


@pytest.fixture
def mia(ada):
    return wards.add_ward(ada, "Mia")


@pytest.mark.parametrize("name", ALL)
def test_only_the_guardian_acts_for_a_ward_and_not_for_a_suspended_one(ada, ben, mia, name):
    with pytest.raises(NotFound):
        ALL[name](mia, ben)
    mia.suspended_for_good = True
    with pytest.raises(Forbidden, match="suspended"):
        ALL[name](mia, ada)
    mia.suspended_for_good = False
    ALL[name](mia, ada)


@pytest.mark.parametrize("name", GUARDIANS_ALONE)
def test_a_ward_cannot_give_the_account_away(mia, name):
    for by in (None, mia):
        with pytest.raises(Forbidden, match="Only Ada"):
            GUARDIANS_ALONE[name](mia, by)


def test_a_ward_sets_no_password(mia):
    with pytest.raises(Forbidden, match="Only Ada"):
        preferences.set_password(mia, "red one, red two")


def test_the_guardian_alone_signs_a_ward_out_and_also_a_suspended_one(ada, ben, mia):
    credentials.issue_token(mia, "tablet")
    mia.suspended_for_good = True
    with pytest.raises(NotFound):
        wards.revoke_all_access(mia, ben)
    wards.revoke_all_access(mia, ada)
    assert not mia.api_tokens.exists()
