from datetime import timedelta

import pytest
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from games.models import Delivery
from games.services.notifying import deliveries
from games.services.timekeeping.sweep import sweep
from tests.tables import pass_turn, start_game


@pytest.fixture
def scrape(client, settings):
    settings.MADN_METRICS_TOKEN = "sesame"

    def scrape():
        page = client.get("/metrics", headers={"Authorization": "Bearer sesame"})
        return {
            " ".join([sample.name, *sample.labels.values()]): sample.value
            for family in text_string_to_metric_families(page.text)
            for sample in family.samples
        }

    return scrape


def test_metrics_need_their_token(db, client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.MADN_METRICS_TOKEN = "sesame"
    assert client.get("/metrics").status_code == 401
    assert client.get("/metrics", headers={"Authorization": "Bearer sésame"}).status_code == 401


def test_a_stopped_scheduler_shows(scrape, client, clock, ada, ben):
    assert scrape()["madn_last_sweep_timestamp_seconds"] == 0
    pass_turn(start_game(ada, ben), ada)
    sweep()
    swept_at = timezone.now()
    assert client.get("/health/jobs/").status_code == 200
    assert scrape()["madn_overdue_turns"] == 0

    clock.shift(timedelta(days=4))

    figures = scrape()
    assert figures["madn_last_sweep_timestamp_seconds"] == swept_at.timestamp()
    assert figures["madn_overdue_turns"] == figures["madn_games active"] == 1
    assert figures["madn_outbox_age_seconds mail"] == timedelta(days=4).total_seconds()
    assert client.get("/health/jobs/").status_code == 503
    assert client.get("/health/").status_code == 200


def test_mail_that_keeps_failing_grows_old_although_it_is_not_due(scrape, clock, ada, ben):
    start_game(ada, ben)
    delivery = Delivery.objects.get()
    deliveries.retry_later(delivery, "451")
    clock.shift(60)
    deliveries.retry_later(delivery, "451")

    figures = scrape()
    assert figures["madn_outbox_age_seconds mail"] == 60
    assert figures["madn_outbox_failing mail"] == figures["madn_outbox_queued mail"] == 1
