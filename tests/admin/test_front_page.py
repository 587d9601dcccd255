import re
from datetime import timedelta

from django.utils import timezone

from games.bots.roster import Bot
from games.models import Delivery, EventKind, Game, Report
from games.services.moderation import attention
from games.services.notifying import deliveries, outbox
from games.services.timekeeping.sweep import sweep
from tests.admin.desk import Desk, break_game, reported_message
from tests.tables import pass_turn, start_game, wait


def alarms(desk):
    tiles = desk.get("/admin/").context["tiles"]
    return {tile.label: tile.value.replace("\xa0", " ") for tile in tiles if tile.is_alarming}


def test_a_quiet_day(desk, game):
    sweep()
    assert alarms(desk) == {}
    assert "All is well." in desk.read("/admin/")


def test_a_stopped_scheduler_shows(desk, clock):
    assert alarms(desk) == {"Last sweep": "never"}
    sweep()
    clock.shift(timedelta(hours=6))
    assert alarms(desk) == {"Last sweep": "6 hours ago"}
    assert "The scheduler has stopped" in desk.read("/admin/")
    sweep()
    assert "The scheduler has stopped" not in desk.read("/admin/")


def test_a_stopped_scheduler_shows_in_the_metrics(client, game, clock, settings):
    settings.MADN_METRICS_TOKEN = "token"
    sweep()
    clock.shift(timedelta(hours=6))
    metrics = client.get("/metrics", headers={"Authorization": "Bearer token"}).text
    last = re.search(r"(?m)^madn_last_sweep_timestamp_seconds (.+)", metrics)[1]
    assert timezone.now().timestamp() - float(last) == 6 * 3600


def test_a_mailbox_that_is_not_read_shows(desk, settings):
    sweep()
    settings.MADN_IMAP_URL = "imaps://cards@imap.example.org"
    assert alarms(desk) == {"Replies last fetched": "never"}


def test_games_that_the_sweep_or_a_bot_has_left_waiting_are_overdue(desk, game, ada, clock):
    with_bot = pass_turn(start_game(ada, Bot.EASY), ada)
    assert desk.rows(Game, show="overdue") == []
    clock.shift(timedelta(hours=1))
    assert desk.rows(Game, show="overdue") == [with_bot]
    clock.shift(timedelta(days=3))
    assert alarms(desk)["Overdue games"] == "2"
    desk.do("pause", game)
    assert alarms(desk)["Overdue games"] == "1"


def test_a_forgotten_pause_is_overdue(desk, mia, game, clock):
    desk.do("pause", game)
    clock.shift(timedelta(days=15))
    assert Desk(mia).rows(Game, show="overdue") == [game]


def test_a_broken_game_shows_at_once(desk, game, ada, ben):
    start_game(ada, ben)
    sweep()
    break_game(game)
    assert alarms(desk) == {"Broken games": "1"}
    assert f"{game.pk} Ada and Ben broken" in desk.read("/admin/")
    assert desk.rows(Game, show="broken") == [game]


def test_among_very_many_it_shows_before_its_deadline(desk, game, ada, ben, clock, monkeypatch):
    monkeypatch.setattr(attention, "GAMES_INSPECTED", 1)
    clock.shift(timedelta(hours=1))
    break_game(later := start_game(ada, ben))
    clock.shift(timedelta(hours=1))
    pass_turn(game, ada)
    assert desk.rows(Game, show="broken") == [later]


def test_lost_mail_shows_for_a_week(desk, ada, clock):
    for fate in ("failed", "bounced", "sent", "superseded"):
        deliveries.settle(outbox.notify(ada, EventKind.ANSWER).deliveries.get(), fate)
    sweep()
    assert alarms(desk) == {"Failed or bounced mail": "2"}
    assert len(desk.rows(Delivery, show="lost")) == 2
    wait(clock, timedelta(days=7))
    assert alarms(desk) == {}


def test_the_outboxs_age_counts_failing_mail_but_not_mail_held_on_purpose(desk, ada, clock):
    mail = outbox.notify(ada, EventKind.ANSWER).deliveries.get()
    Delivery.objects.update(due_at=timezone.now() + timedelta(hours=8))
    wait(clock, timedelta(hours=1))
    assert alarms(desk) == {}

    deliveries.retry_later(mail, "421 Down")
    wait(clock, timedelta(hours=2))
    deliveries.retry_later(mail, "421 Down")
    assert alarms(desk) == {"Oldest unsent mail": "2 hours ago"}


def test_a_child_in_danger_comes_first(desk, game, ada, ben):
    unsafe = reported_message(game, ben, ada, "Where do you live?", Report.Reason.UNSAFE)
    unkind, resolved = (reported_message(game, ben, ada, text) for text in ("Boo", "Bah"))
    desk.do("resolve", resolved)
    assert alarms(desk)["Open reports"] == "2"
    assert desk.rows(Report) == [unsafe, unkind, resolved]


def test_staff_without_rights_see_nothing(game, lena):
    lena.is_staff = True
    lena.save()
    assert "tiles" not in Desk(lena).get("/admin/").context
