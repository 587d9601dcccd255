"""Somebody is told: by mail, at the desk and by the health URL."""

from datetime import timedelta

from django.utils import timezone

from games import jobs
from games.mail.inbound.receive import receive
from games.mail.outbound.smtp import Connection, NoServer, Refused
from games.mail.parsing.failures import Verdict
from games.models import AuditEntry, Heartbeat
from games.services.notifying.addresses import is_unreachable
from tests.admin.desk import Desk, action_path, words_of
from tests.journeys.processes import free_port
from tests.mail.inbound.mailer import bounce_of
from tests.mail.sent import deliver, fates
from tests.tables import events, start_game

MINUTE = timedelta(minutes=1)


def run_jobs(clock, minutes):
    for _ in range(minutes // 5):
        clock.shift(5 * MINUTE)
        jobs.tick()


def alerts(mailoutbox):
    return [mail.subject for mail in mailoutbox if mail.to == ["root@example.org"]]


def health(client):
    response = client.get("/health/mail/")
    return response.status_code, response.json()["status"]


def test_an_unreadable_mailbox(root, desk, client, clock, settings, mailoutbox, ada, ben):
    settings.MADN_IMAP_URL = f"imap://play:secret@127.0.0.1:{free_port()}"
    start_game(ada, ben, turn_seconds=3600)
    jobs.tick()
    assert health(client) == (200, "ok")

    run_jobs(clock, 90)

    assert alerts(mailoutbox) == ["Replies cannot be fetched"]
    assert health(client) == (503, "mailbox unreadable")
    page = words_of(desk.get("/admin/"))
    assert "MADN_IMAP_URL" in page
    assert "Connection refused" in page
    assert events(ada, "reminder") == events(ada, "timed_out") == []

    Heartbeat.objects.update(at=timezone.now(), error="")
    jobs.tick()
    assert health(client) == (200, "ok")
    run_jobs(clock, 15)
    assert len(alerts(mailoutbox)) == 2, "a new trouble gets a new mail"


def test_mail_that_keeps_coming_back(root, desk, client, clock, mailoutbox, ada, ben):
    start_game(ada, ben)
    for _ in range(3):
        jobs.tick()
        turn_mail = [mail for mail in mailoutbox if mail.to == ["ada@example.org"]][-1]
        receive(bounce_of(turn_mail, "554 5.7.1 Listed at zen.example.org"))
        assert health(client) == (503, "mail refused")
        assert "Listed at zen.example.org" in words_of(desk.get("/admin/"))
        jobs.tick()
        run_jobs(clock, 20)
    assert alerts(mailoutbox) == ["Our mail is being refused"]
    assert health(client) == (200, "ok")


def test_an_alert_that_never_left_is_sent_when_the_trouble_returns(
    root, clock, monkeypatch, mailoutbox, ada, ben
):
    def send(connection, mail, *_):
        if mail.to[0] in refused:
            raise Refused("550 Rate limit exceeded", Verdict.OURS)
        mail.send()

    monkeypatch.setattr(Connection, "send", send)
    start_game(ada, ben)
    refused = {"ada@example.org", "root@example.org"}
    for address in sorted(refused):
        run_jobs(clock, 15)
        refused.remove(address)
    assert fates(root, "alert") == ["superseded"]

    receive(bounce_of(mailoutbox[-1], "554 5.7.1 Your host is on a block list"))
    jobs.tick()
    run_jobs(clock, 30)
    assert alerts(mailoutbox) == ["Our mail is being refused"]


def test_a_full_mailbox_is_no_trouble_of_ours(root, client, ada, ben):
    start_game(ada, ben)
    receive(bounce_of(deliver(ada)[0], "552 5.2.2 Mailbox full"))
    jobs.tick()
    assert (health(client), events(root, "alert")) == ((200, "ok"), [])


def test_a_mail_server_that_stays_down(root, client, clock, monkeypatch, ada, ben):
    start_game(ada, ben)

    def down(connection):
        raise NoServer("Connection refused")

    with monkeypatch.context() as patch:
        patch.setattr(Connection, "connect", down)
        run_jobs(clock, 5)
        assert health(client) == (200, "ok")
        run_jobs(clock, 30)
        assert health(client) == (503, "mail not sent")
    run_jobs(clock, 15)
    assert (health(client), len(events(root, "alert"))) == ((200, "ok"), 1)


def test_a_stopped_sweep_is_noticed_from_outside_the_jobs(root, client, clock, mailoutbox):
    jobs.tick()
    clock.shift(11 * MINUTE)
    jobs.watch()
    jobs.watch()
    assert alerts(mailoutbox) == ["The scheduler has stopped"]
    assert health(client) == (503, "background jobs stopped")


def test_coming_back_from_an_outage_raises_no_alarm(root, clock, settings, game):
    jobs.keep_time()
    settings.MADN_IMAP_URL = "imap://play:secret@127.0.0.1"
    Heartbeat.objects.create(part="mailbox", at=timezone.now())
    clock.shift(120 * MINUTE)
    jobs.keep_time()
    assert events(root, "alert") == []


def test_a_moderator_switches_mail_on_even_for_a_fellow_player(mia, ada):
    start_game(ada, mia)
    receive(bounce_of(deliver(ada)[0], "550 5.1.1 User unknown"))
    desk, path = Desk(mia), action_path("mail_on", ada)

    assert desk.post(path, {"reason": "She says it works"}).status_code == 302
    assert "has bounced" in words_of(desk.post(path, {"reason": "She says it works"}))

    assert not is_unreachable(ada)
    assert [mail.subject[:9] for mail in deliver(ada)] == ["Your turn", "You get m"]
    assert AuditEntry.objects.get().deed == "mail_on"
