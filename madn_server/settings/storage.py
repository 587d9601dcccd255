"""The database and the cache."""

from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from madn_server.settings.environment import data_file, env, number, text


def _url(name: str, example: str, *schemes: str) -> str:
    url = text(name)
    try:
        is_sound = urlsplit(url).scheme in schemes and urlsplit(url).port != 0
    except ValueError:
        is_sound = False
    if url and not is_sound:
        raise ImproperlyConfigured(
            f"{name} must look like {example}, "
            "with signs such as @ and / in the password written as %40 and %2F."
        )
    return url


_database_url = _url(
    "DATABASE_URL", "postgres://user:password@host/name", "postgres", "postgresql", "sqlite"
)
_database: dict[str, Any] = (
    env.db_url_config(_database_url)
    if _database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": data_file("madn.sqlite3")}
)
if _database["ENGINE"].endswith("sqlite3"):
    # A deferred transaction fails at once as "locked" when it starts to write; this one waits.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    _database["ENGINE"] = "madn_server.postgres"
    _database["OPTIONS"] = {
        "connect_timeout": 2,
        # Notice within a minute that the server's machine has gone. The system takes two hours.
        "keepalives_idle": 30,
        "keepalives_interval": 10,
        "keepalives_count": 3,
        "tcp_user_timeout": 60_000,
        **_database.get("OPTIONS", {}),
    }

DATABASES = {"default": {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **_database}}
# How long a web process lets Postgres take over one statement. Jobs and commands have no limit.
MADN_QUERY_SECONDS = number("MADN_QUERY_SECONDS", 5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = _url("REDIS_URL", "redis://host:6379/0", "redis", "rediss")
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": "madn",
            # A move must not hang on a Redis that does not answer.
            "OPTIONS": {"socket_connect_timeout": 0.25, "socket_timeout": 0.25},
        }
    }
