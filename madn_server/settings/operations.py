"""Proxies, logs and metrics."""

from ipaddress import ip_network

from django.core.exceptions import ImproperlyConfigured

from madn_server.settings.environment import BASE_URL, choice, text

try:
    MADN_TRUSTED_PROXIES = [
        ip_network(part) for part in text("MADN_TRUSTED_PROXIES").replace(",", " ").split()
    ]
except ValueError:
    raise ImproperlyConfigured(
        "MADN_TRUSTED_PROXIES must list addresses or networks, as 127.0.0.1,10.0.0.0/8."
    ) from None

if BASE_URL.scheme == "https":
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60

SILENCED_SYSTEM_CHECKS = [
    # These follow from MADN_BASE_URL and MADN_SECRET_KEY, which madn_server.checks names instead.
    "security.W004",
    "security.W009",
    "security.W012",
    "security.W016",
    # The proxy redirects to HTTPS, and other hosts of the domain are not ours to decide on.
    "security.W005",
    "security.W008",
    "security.W021",
]

MADN_METRICS_TOKEN = text("MADN_METRICS_TOKEN")
MADN_LOG_REQUESTS = choice("MADN_LOG_REQUESTS", "off", "on") == "on"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "madn_server.logs.TextFormatter"},
        "json": {"()": "madn_server.logs.JsonFormatter"},
    },
    "filters": {
        "routes": {"()": "madn_server.logs.RoutesForPaths"},
        "host": {"()": "madn_server.logs.WrongHostInPlainWords"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": choice("MADN_LOG_FORMAT", "text", "json"),
            "filters": ["routes"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "INFO"},
    "loggers": {
        # Lines for every task, nearly all of which find nothing to do, would bury the rest.
        "celery.app.trace": {"level": "WARNING"},
        "celery.beat": {"level": "WARNING"},
        "celery.worker.strategy": {"level": "WARNING"},
        "django": {"handlers": [], "level": "INFO"},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"filters": ["host"]},
    },
}
