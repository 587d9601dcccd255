"""The Celery application, found by `celery -A madn_server`."""

from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import close_old_connections

try:
    _has_redis = bool(settings.REDIS_URL)
except ImproperlyConfigured as error:
    raise SystemExit(str(error)) from None  # Celery would bury the sentence in a traceback

app = Celery("madn_server")
app.config_from_object("django.conf:settings", namespace="CELERY")
# Beat needs no memory, and so no file: the database says what is due.
app.conf.beat_scheduler = "celery.beat:Scheduler"
app.autodiscover_tasks()
# Without this, every thread but the first would publish through an unconfigured application.
app.set_default()


@signals.import_modules.connect
def _require_redis(**kwargs: Any) -> None:
    """Stop a worker or beat that would otherwise wait forever for Celery's default broker."""
    if not _has_redis:
        raise SystemExit(
            "Celery needs REDIS_URL. Without Redis, `madn serve` runs the jobs itself."
        )


@signals.task_prerun.connect
def _replace_a_dead_connection(**kwargs: Any) -> None:
    close_old_connections()


@signals.setup_logging.connect
def _keep_djangos_logging(**kwargs: Any) -> None:
    """Celery leaves logging alone as soon as anything listens to this signal."""
