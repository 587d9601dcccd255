import pytest

from games.mail.inbound.receive import Receipt, receive
from games.models import Delivery, EventKind
from games.services.notifying.addresses import is_unreachable
from tests.mail.inbound.mailer import answer, bounce_of, last_outcome, logged, post, reply_to
from tests.mail.sent import token_of
from tests.tables import events


def test_a_permanent_bounce_stops_mail_until_a_valid_reply(game, turn_mail, ada, ben):
    sent = post(bounce_of(turn_mail, "550 5.1.1 user unknown"))
    assert receive(bounce_of(turn_mail, "550 5.1.1 user unknown")) is Receipt.DUPLICATE
    assert is_unreachable(ada)
    assert Delivery.objects.get(key=token_of(turn_mail)).fate == "bounced"
    assert len(events(ben, EventKind.UNREACHABLE)) == 1
    assert all(mail.to != turn_mail.to for mail in sent)

    post(reply_to(turn_mail, "draw", From="stranger@example.org"))
    assert is_unreachable(ada)
    answer(turn_mail, "status")
    assert not is_unreachable(ada)


@pytest.mark.parametrize(
    ("status", "reason"),
    [("452 4.4.1 try later", "temporary_bounce"), ("552 5.2.2 over quota", "mailbox_full")],
)
def test_other_bounces_are_only_noted(turn_mail, ada, status, reason):
    assert post(bounce_of(turn_mail, status)) == []
    assert last_outcome() == ("bounce", reason)
    assert Delivery.objects.get(key=token_of(turn_mail)).detail
    assert not is_unreachable(ada)


def test_an_auto_reply_causes_no_move_and_no_answer(game, turn_mail):
    assert post(reply_to(turn_mail, "draw", Subject="Out of office")) == []
    assert logged(game) == []


def test_our_own_mail_fed_back_does_nothing(game, turn_mail):
    assert post(turn_mail.message().as_bytes()) == []
    assert logged(game) == []
