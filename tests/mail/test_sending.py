"""Which mail goes out, to whom, and what its player can learn of its fate."""

import pytest
from allauth.account.models import EmailAddress
from django.core import mail

from accounts.models import User
from games.mail.outbound.letters import WRITERS
from games.mail.outbound.send import send_due_mail
from games.models import Event, EventKind, Game, ReplyToken
from games.models.outbox import EVENT_POLICIES, Mailing
from games.services.identity import own_addresses, wards
from games.services.identity.seat_links import seat_url
from games.services.notifying import addresses, outbox
from tests.api.client import Api
from tests.mail.inbound.mailer import answer
from tests.mail.sent import deliver, fates, link_in
from tests.tables import at_once, pass_turn, start_game


def bounce(player):
    addresses.bounced(addresses.mail_to(player).filter(fate="sent")[0], "550 no such user")


def add_address(player, address):
    EmailAddress.objects.create(user=player, email=address, verified=True)
    addresses.address_confirmed(player, address)


def test_workers_side_by_side_send_each_mail_once(committing_db, ada, ben):
    for _ in range(6):
        start_game(ada, ben)
    assert sum(at_once(*[send_due_mail] * 3)) == len(mail.outbox) == 6


def test_an_open_table_drops_no_turn_mail(client, ada, ben):
    game = start_game(ada, ben)
    assert client.get(seat_url(game.seat(2)), follow=True).status_code == 200
    pass_turn(game, ada)
    assert len(deliver(ben)) == 1


def test_a_game_is_one_thread(ada, ben):
    game = start_game(ada, ben)
    [first] = deliver(ada)
    pass_turn(game, ada)
    pass_turn(game, ben)
    [second] = deliver(ada)
    assert first.subject == second.subject
    assert len({m.extra_headers["References"].split()[0] for m in (first, second)}) == 1
    assert first.extra_headers["Reply-To"] != second.extra_headers["Reply-To"]


def test_a_ward_gets_mail_at_the_guardian_under_their_own_name(ada, ben):
    start_game(User.objects.create_user("Mia", guardian=ada), ben)
    [sent] = deliver("ada@example.org")
    assert sent.subject.startswith("Mia: Your turn")
    assert answer(sent, "auto").subject.startswith("Mia: Move made, Ben is next – ")
    assert "ada@example.org" not in Api(ada.wards.get()).get("me/mail/").text


def test_an_erased_player_gets_nothing(ada, ben):
    start_game(ada, ben)
    ada.delete()
    assert deliver() == []


def test_without_a_mail_server_the_fate_says_so(settings, lena, ben):
    settings.MADN_SENDS_MAIL = False
    game = start_game(lena, ben)
    assert deliver() == []
    [shown] = Api(lena).get("me/mail/").json()["results"]
    assert (shown["kind"], shown["game"], shown["fate"]) == ("turn", game.pk, "failed")
    assert "nicht dafür eingerichtet" in shown["detail"]
    assert Api(ben).get("me/mail/").json()["results"] == []


def test_a_letter_that_cannot_be_written_holds_up_no_other(ada, ben):
    start_game(ada, ben)
    Event.objects.filter(kind="turn").update(kind="declined")
    Game.objects.update(status="waiting")
    start_game(ben, ada)
    assert [sent.to for sent in deliver()] == [["ben@example.org"]]
    assert fates(ada, "declined") == ["queued"]


@pytest.mark.parametrize("sends", [True, False])
def test_account_mail_is_wiped_and_bears_no_token(settings, ada, sends):
    settings.MADN_SENDS_MAIL = sends
    addresses.address_bounced("ada@example.org", "550")
    outbox.send_account_mail(
        "ada@example.org", outbox.AccountTopic.SIGN_IN_CODE, ada, code="ABCD-EFGH"
    )
    assert ["ABCD-EFGH" in sent.body for sent in deliver()] == [True] * sends
    assert Event.objects.get().data == {}
    assert not ReplyToken.objects.exists()


def test_a_bounce_stops_mail_shows_and_tells_the_table_once(ada, ben):
    game = start_game(ada, ben)
    deliver()
    bounce(ada)
    addresses.address_bounced("ADA@example.org", "550 again")
    [notice] = deliver()
    assert notice.to == ["ben@example.org"]
    assert "We cannot reach Ada" in notice.body
    assert "ada@" not in notice.message().as_string()
    [shown] = Api(ada).get("me/mail/").json()["results"]
    assert (shown["fate"], shown["detail"]) == ("bounced", "550 no such user")

    pass_turn(game, ada)
    assert "Ada – cannot be reached by mail" in deliver(ben)[0].body
    pass_turn(game, ben)
    assert deliver() == []
    assert fates(ada, "turn") == ["bounced", "failed"]


def test_a_new_address_gets_the_waiting_turns(ada, ben):
    start_game(ada, ben)
    start_game(ada, ben)
    start_game(ben, ada)
    deliver()
    bounce(ada)
    add_address(ada, "ada@example.net")
    assert [sent.to for sent in deliver()] == [["ada@example.net"]] * 2
    assert set(fates(ben, "unreachable")) == {"superseded"}


def test_a_spare_address_takes_over_after_a_bounce(ada, ben):
    start_game(ada, ben)
    deliver()
    add_address(ada, "ada@example.net")
    assert deliver() == [], "the turn mail has arrived, as far as we know"
    bounce(ada)
    assert [sent.to for sent in deliver()] == [["ada@example.net"]]


def test_out_of_reach_follows_the_addresses_of_a_household(ada):
    def out_of_reach():
        return {player.name for player in User.objects.filter(mail_bounces=True)}

    add_address(ada, "ada@example.net")
    wards.add_ward(ada, "Mia")
    addresses.address_bounced("ada@example.org", "550")
    assert out_of_reach() == set()
    own_addresses.remove(ada, "ada@example.net")
    wards.add_ward(ada, "Tom")
    assert out_of_reach() == {"Ada", "Mia", "Tom"}
    addresses.reachable_again("ada@example.org")
    assert out_of_reach() == set()


def test_a_reply_turns_mail_on_again(ada, ben):
    answered, other = start_game(ada, ben), start_game(ada, ben)
    addresses.address_bounced("ada@example.org", "550")
    deliver()
    addresses.reachable_again("Ada@example.org", answering=answered.seat(1))
    [sent] = deliver()
    assert other.pk in sent.body


def test_one_click_unsubscribes_and_looking_does_not(client, ada, ben):
    client.handler.enforce_csrf_checks = True
    game = start_game(ada, ben)
    link = link_in(deliver(ada)[0], "unsubscribe")
    assert [client.get(link).status_code, client.head(link).status_code] == [200, 200]
    assert client.post(link + "x").status_code == 404
    assert User.objects.get(pk=ada.pk).mail_mode == "every_turn"

    pass_turn(game, ada)
    pass_turn(game, ben)
    assert client.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert deliver(ada) == [], "not even what was queued already"

    client.post(link, {"mode": "reminders"})
    assert User.objects.get(pk=ada.pk).mail_mode == "reminders"


def test_every_kind_that_is_mailed_has_a_letter():
    assert set(WRITERS) == {
        kind for kind in EventKind if EVENT_POLICIES[kind].mail is not Mailing.NEVER
    }


def test_every_kind_of_event_has_a_policy():
    assert set(EVENT_POLICIES) == set(EventKind)
