"""Replies from an address that is not quite, or not at all, the player's."""

import pytest
from allauth.account.models import EmailAddress
from django.urls import reverse

from accounts.models import User
from games.services.identity.wards import add_ward
from tests.mail.inbound.mailer import answer, logged
from tests.mail.sent import deliver
from tests.tables import start_game

WORK = "muster@work.example.org"


@pytest.mark.parametrize(
    ("own", "sender", "counts"),
    [
        ("ada+cards@example.org", "ada@example.org", True),
        ("ada@example.org", "Ada+phone@example.org", True),
        ("ada.muster+cards@gmail.com", "adamuster@googlemail.com", True),
        ("ada@me.com", "ada@icloud.com", True),
        ("ada.muster@example.org", "adamuster@example.org", False),
        ("ada@me.com", "ada@home.com", False),
    ],
)
def test_another_spelling_of_the_mailbox(game, ada, own, sender, counts):
    EmailAddress.objects.filter(user=ada).update(email=own)
    [turn_mail] = deliver()
    answer(turn_mail, "draw", From=sender)
    assert logged(game) == ["draw"] * counts


@pytest.mark.parametrize("answered_from", ["ada@example.org", WORK])
def test_a_yes_to_the_notice_adds_the_address(game, turn_mail, ada, answered_from):
    notice = answer(turn_mail, "draw", From=WORK)
    for _ in range(2):
        thanks = answer(notice, "Ja", From=answered_from)
        assert f"you can also answer from {WORK}" in thanks.body
    assert logged(game) == []

    assert answer(turn_mail, "draw", From=WORK).to == ["ada@example.org"]
    assert logged(game) == ["draw"]
    assert not User.objects.with_address(WORK).exists(), "it signs nobody in"


def test_the_yes_and_the_move_may_come_together(game, turn_mail):
    answer(answer(turn_mail, "draw", From=WORK), "yes, draw", From=WORK)
    assert logged(game) == ["draw"]


def test_only_a_yes_to_the_notice_itself_adds_it(game, turn_mail, ada):
    notice = answer(turn_mail, "draw", From=WORK)
    answer(turn_mail, "yes", From=WORK)
    answer(notice, "yes", From="third@example.org")
    answer(notice, "draw")
    assert "do not count" in answer(notice, "no").body
    answer(notice, "yes")
    assert not ada.sender_addresses.exists()


def test_the_account_page_shows_it_and_takes_it_away(client, game, turn_mail, ada):
    notice = answer(turn_mail, "draw", From=WORK)
    answer(notice, "yes")
    client.force_login(ada)
    assert WORK in client.get("/account/mail/").text

    client.post(reverse("web:account:remove_address"), {"email": WORK})

    answer(notice, "yes, draw", From=WORK)
    assert (logged(game), ada.sender_addresses.count()) == ([], 0)


def test_it_counts_for_the_whole_household(ada, ben):
    games = [start_game(player, ben) for player in (add_ward(ada, "Kim"), ada)]
    for_kim, for_ada = deliver()
    answer(answer(for_kim, "draw", From=WORK), "yes")
    for mail in (for_kim, for_ada):
        answer(mail, "draw", From=WORK)
    assert [*map(logged, games)] == [["draw"], ["draw"]]
