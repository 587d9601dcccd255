"""The Celery application, found by `celery -A madn_server`."""

from celery import Celery

app = Celery("madn_server")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
