"""Nobody loses time through our fault."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.mail.outbound.smtp import Connection, NotSent
from games.models import Delivery, Event, Heartbeat, InboundMail, ReplyToken
from games.services.playing import stand_ins
from games.services.pruning import prune
from games.services.timekeeping import outages
from games.services.timekeeping.sweep import sweep
from tests.api.client import Api
from tests.mail.sent import deliver
from tests.tables import at_once, events, fresh, move, pass_turn, start_game, wait

DAY, HOUR, MINUTE = timedelta(days=1), timedelta(hours=1), timedelta(minutes=1)


@pytest.fixture
def game(clock, ada, ben):
    sweep()
    return start_game(ada, ben, turn_seconds=4 * 3600)


def refuse(connection, *args):
    raise NotSent("451 try again later")


def test_after_six_hours_down_nobody_times_out_and_clocks_get_them_back(game, ada, clock):
    wait(clock, HOUR)
    clock.shift(6 * HOUR)

    sweep()
    sweep()

    assert (fresh(game).version, events(ada, "reminder")) == (0, [])
    assert fresh(game).deadline == game.deadline + 6 * HOUR
    wait(clock, 3 * HOUR)
    assert len(events(ada, "timed_out")) == 1


def test_two_sweeps_after_an_outage_credit_it_once(committing_db, game, clock):
    clock.shift(6 * HOUR)
    at_once(*[sweep] * 6)
    assert (fresh(game).version, fresh(game).deadline) == (0, game.deadline + 6 * HOUR)


def test_a_short_gap_is_no_outage(game, clock):
    clock.shift(10 * MINUTE)
    sweep()
    assert fresh(game).deadline == game.deadline


def test_a_turn_that_began_during_the_outage_gets_only_its_share(game, ada, clock):
    clock.shift(2 * HOUR)
    game = pass_turn(game, ada)
    clock.shift(HOUR)
    sweep()
    assert fresh(game).deadline == game.deadline + HOUR


def test_the_clock_stands_while_the_mail_server_will_not_take_the_turn_mail(
    game, ada, ben, clock, monkeypatch
):
    with monkeypatch.context() as outage:
        outage.setattr(Connection, "send", refuse)
        for _ in range(36):
            assert deliver() == []
            turn = Api(ben).get(f"games/{game.pk}/").json()["turn"]
            assert turn["pause"]["reason"] == "mail"
            wait(clock, 10 * MINUTE)

    (mail,) = deliver()
    wait(clock, timedelta())

    assert (fresh(game).version, fresh(game).deadline) == (0, game.deadline + 6 * HOUR)
    assert mail.subject.startswith("Your turn")


def test_a_mailbox_that_never_takes_mail_gains_five_days_a_turn_at_most(
    game, ada, clock, monkeypatch
):
    monkeypatch.setattr(Connection, "send", refuse)
    for _ in range(5):
        stand_ins.hand_over(game.pk, ada)
        stand_ins.take_back(game.pk, ada)  # a new turn mail, with five days of its own to fail in
        deliver()
        clock.shift(2 * DAY)
        deliver()

    assert fresh(game).deadline == game.deadline + 5 * DAY


def test_no_timeout_is_judged_while_the_mailbox_cannot_be_read(game, ada, clock, settings):
    settings.MADN_IMAP_URL = "imap://unread.example"
    deliver()
    clock.shift(3 * HOUR)
    outages.beat(Heartbeat.Part.MAILBOX, timezone.now())
    for _ in range(2):
        clock.shift(HOUR)
        Heartbeat.objects.filter(part="sweep").update(at=timezone.now())
        sweep()
    assert fresh(game).version == 0

    outages.beat(Heartbeat.Part.MAILBOX, timezone.now())
    sweep()

    assert (fresh(game).version, fresh(game).deadline) == (0, game.deadline + 2 * HOUR)


def test_a_reply_that_has_arrived_is_handled_before_the_timeout(game, ada, clock):
    reply = InboundMail.objects.create(fingerprint="x", game=game, due_at=timezone.now())
    wait(clock, 4 * HOUR)
    assert fresh(game).version == 0

    reply.due_at = None
    reply.save()
    wait(clock, MINUTE)

    assert len(events(ada, "timed_out")) == 1


def test_old_mail_is_pruned_and_logs_never(game, ada, ben, clock):
    running = start_game(ada, ben)
    deliver()
    move(game, ada, "resign")
    deliver()
    pass_turn(running, ada)  # its mail stays queued
    InboundMail.objects.create(fingerprint="x", game=game)
    clock.shift(59 * DAY)
    assert prune() == 0

    clock.shift(2 * DAY)
    prune()

    assert (Event.objects.get().kind, Delivery.objects.get().fate) == ("turn", "queued")
    assert not InboundMail.objects.exists()
    assert {token.seat.game for token in ReplyToken.objects.all()} == {running}
    assert (game.log.count(), running.log.count()) == (1, 2)
