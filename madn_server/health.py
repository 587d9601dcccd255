"""Whether the service works, for uptime monitors and container health checks."""

import sys
from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.api.problems import RETRY_AFTER_SECONDS, is_outage
from games.models import Heartbeat

SWEEPS_MISSED = 3


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Taking moves needs the database and nothing else."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return _failing("database unavailable")
    return JsonResponse({"status": "ok"})


@require_safe
@never_cache
def job_health(request: HttpRequest) -> JsonResponse:
    """A recent sweep proves the whole chain: beat, Redis and a worker, or the job process."""
    since = timezone.now() - timedelta(seconds=SWEEPS_MISSED * settings.MADN_SWEEP_SECONDS)
    try:
        is_running = Heartbeat.objects.filter(part=Heartbeat.Part.SWEEP, at__gte=since).exists()
    except Error:
        return _failing("database unavailable")
    return JsonResponse({"status": "ok"}) if is_running else _failing("background jobs stopped")


def server_error(request: HttpRequest) -> HttpResponse:
    """The usual error page, with a status that says when trying again will help."""
    response = defaults.server_error(request)
    if is_outage(sys.exception()):
        response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
        response["Retry-After"] = RETRY_AFTER_SECONDS
    return response


def _failing(reason: str) -> JsonResponse:
    return JsonResponse({"status": reason}, status=HTTPStatus.SERVICE_UNAVAILABLE)
