"""Variables, settings and entry points, each seen from a fresh process."""

import json
import os
import subprocess
import sys

import pytest
import yaml

from tests.released import CHECKOUT, STORED

DEFAULTS = {
    "MADN_BASE_URL": "http://127.0.0.1:8000",
    "MADN_DEMO": False,
    "MADN_FROM_ADDRESS": "madn@localhost",
    "MADN_IMAP_URL": "",
    "MADN_KEEP_MAIL_DAYS": 60,
    "MADN_KEEP_REPORT_DAYS": 90,
    "MADN_LEASE_SECONDS": 120,
    "MADN_LOCAL_MAILBOX": False,
    "MADN_LOG_REQUESTS": False,
    "MADN_MAX_FORM_BYTES": 256 * 1024,
    "MADN_MAX_GAMES": 200,
    "MADN_MAX_HOOK_BYTES": 16 * 1024 * 1024,
    "MADN_MAX_REQUEST_BYTES": 16 * 1024,
    "MADN_METRICS_TOKEN": "",
    "MADN_MIN_TURN_SECONDS": 3600,
    "MADN_OUTAGE_SECONDS": 600,
    "MADN_QUERY_SECONDS": 5,
    "MADN_RATE_LIMITS": True,
    "MADN_REMINDER_PERCENTS": [50, 90],
    "MADN_REPLY_ADDRESS": "play+{token}@localhost",
    "MADN_SENDS_MAIL": False,
    "MADN_SIGNUP": "open",
    "MADN_SWEEP_SECONDS": 30,
    "MADN_TRUSTED_PROXIES": [],
    "MADN_VACATION_DAYS": 30,
    "MADN_WAITING_DAYS": 14,
    "MADN_WEBHOOK_TARGETS": "public",
    "REDIS_URL": "",
}
# Variables whose value becomes the setting of the same name.
COPIED = {
    "MADN_BASE_URL": "https://cards.example.org",
    "MADN_FROM_ADDRESS": "from@example.org",
    "MADN_IMAP_URL": "imaps://user:password@imap.invalid",
    "MADN_KEEP_MAIL_DAYS": 4,
    "MADN_KEEP_REPORT_DAYS": 1,
    "MADN_LEASE_SECONDS": 80,
    "MADN_MAX_GAMES": 2,
    "MADN_METRICS_TOKEN": "let-me-see",
    "MADN_MIN_TURN_SECONDS": 3,
    "MADN_OUTAGE_SECONDS": 11,
    "MADN_QUERY_SECONDS": 6,
    "MADN_REPLY_ADDRESS": "replies@example.org",
    "MADN_SIGNUP": "invite",
    "MADN_SWEEP_SECONDS": 7,
    "MADN_VACATION_DAYS": 0,
    "MADN_WAITING_DAYS": 8,
    "MADN_WEBHOOK_TARGETS": "any",
    "REDIS_URL": "rediss://redis.invalid:6379/0",
}
ANYMAIL = {"WEBHOOK_SECRET": "name:secret"}
JOBS = {"bots", "clocks", "mail", "mailbox", "prune", "replies", "suspensions", "webhooks"}

SHOW_SETTINGS = """
import json, madn_server.settings
print(json.dumps({k: v for k, v in vars(madn_server.settings).items() if k.isupper()}, default=str))
"""
USE_ENTRY_POINTS = """
import json, wsgiref.util
from django.urls import is_valid_path
from madn_server.wsgi import application
from madn_server.celery import app
from madn_server.cli import main

main()
request = {"PATH_INFO": "/rules/"}
wsgiref.util.setup_testing_defaults(request)
list(application(request, lambda status, headers: print(status)))
app.loader.import_default_modules()
app.finalize()
print(json.dumps({
    "hooks": bool(is_valid_path("/mail/hooks/mailgun/inbound/")),
    "queues": list(app.amqp.queues),
    "tasks": {name: getattr(task, "queue", None) for name, task in app.tasks.items()},
    "schedule": [entry["task"] for entry in app.conf.beat_schedule.values()],
}))
"""


def run(folder, program, *arguments, **variables):
    ours = ("MADN_", "DJANGO_", "CELERY_", "XDG_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    env |= {"PYTHONPATH": CHECKOUT, "HOME": folder, **variables}
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments],
        env={name: str(value) for name, value in env.items()},
        cwd=folder,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done


def settings_with(folder, **variables):
    return json.loads(run(folder, SHOW_SETTINGS, **variables).stdout)


def part(found, expected):
    return {name: found.get(name) for name in expected}


@pytest.mark.skipif(sys.platform != "linux", reason="The data folder is that of Linux")
def test_the_data_is_found_where_the_release_left_it(tmp_path):
    data = tmp_path / ".local/share/madn-server"
    data.mkdir(parents=True)
    (data / "secret-key").write_text("generated")

    found = settings_with(tmp_path)

    assert (found["MADN_DATA_DIR"], found["MADN_PAGES_DIR"]) == (str(data), str(data / "pages"))
    assert found["DATABASES"]["default"]["NAME"] == str(data / "madn.sqlite3")
    assert found["SECRET_KEY"] == "generated"


def test_an_empty_variable_leaves_the_default(tmp_path):
    assert part(settings_with(tmp_path, **dict.fromkeys(DEFAULTS, "")), DEFAULTS) == DEFAULTS


def test_every_variable_is_read(tmp_path):
    found = settings_with(
        tmp_path,
        **COPIED,
        DATABASE_URL="postgres://user:p%40ss@db.invalid/cards",
        EMAIL_URL="smtp+tls://user:p%40ss@smtp.invalid:587",
        MADN_ANYMAIL=json.dumps(ANYMAIL),
        MADN_DATA_DIR=tmp_path / "data",
        MADN_LOG_REQUESTS="on",
        MADN_PAGES_DIR=tmp_path / "notices",
        MADN_RATE_LIMITS="off",
        MADN_REMINDER_PERCENTS="75,25",
        MADN_SECRET_KEY="chosen",
        MADN_TRUSTED_PROXIES="127.0.0.1,10.0.0.0/8",
    )

    expected = COPIED | {
        "ANYMAIL": ANYMAIL,
        "CELERY_BROKER_URL": COPIED["REDIS_URL"],
        "CSRF_COOKIE_SECURE": True,
        "DEFAULT_FROM_EMAIL": COPIED["MADN_FROM_ADDRESS"],
        "EMAIL_HOST": "smtp.invalid",
        "EMAIL_HOST_PASSWORD": "p@ss",
        "EMAIL_HOST_USER": "user",
        "EMAIL_PORT": 587,
        "EMAIL_TIMEOUT": 10,
        "EMAIL_USE_TLS": True,
        "MADN_DATA_DIR": str(tmp_path / "data"),
        "MADN_LOG_REQUESTS": True,
        "MADN_PAGES_DIR": str(tmp_path / "notices"),
        "MADN_RATE_LIMITS": False,
        "MADN_REMINDER_PERCENTS": [25, 75],
        "MADN_SENDS_MAIL": True,
        "MADN_TRUSTED_PROXIES": ["127.0.0.1/32", "10.0.0.0/8"],
        "SECRET_KEY": "chosen",
        "SESSION_COOKIE_SECURE": True,
    }
    assert part(found, expected) == expected
    database = {"USER": "user", "PASSWORD": "p@ss", "HOST": "db.invalid", "NAME": "cards"}
    assert part(found["DATABASES"]["default"], database) == database
    assert found["CACHES"]["default"]["LOCATION"] == COPIED["REDIS_URL"]
    assert "cards.example.org" in found["ALLOWED_HOSTS"]
    assert found["SECURE_HSTS_SECONDS"] > 0


def test_dotenv_yields_to_the_environment_and_some_defaults_follow_other_variables(tmp_path):
    (tmp_path / ".env").write_text("MADN_DEMO=on\nMADN_SWEEP_SECONDS=1\n")

    found = settings_with(tmp_path, MADN_SWEEP_SECONDS=200, MADN_BASE_URL="http://example.org/")

    expected = {
        "MADN_DEMO": True,
        "MADN_FROM_ADDRESS": "madn@example.org",
        "MADN_LOCAL_MAILBOX": True,
        "MADN_OUTAGE_SECONDS": 800,
        "MADN_REPLY_ADDRESS": "play+{token}@example.org",
        "MADN_SENDS_MAIL": True,
    }
    assert part(found, expected) == expected


def test_compose_reads_its_variables():
    text = (CHECKOUT / "docker-compose.yml").read_text("utf-8")
    assert "${POSTGRES_PASSWORD:-madn}" in text
    assert any("tls" in s.get("profiles", ()) for s in yaml.safe_load(text)["services"].values())


def test_the_entry_points_work_and_celery_keeps_its_names(tmp_path):
    record = STORED / "record.json"

    done = run(
        tmp_path,
        USE_ENTRY_POINTS,
        "verify",
        record,
        CELERY_SKIP_CHECKS="1",
        MADN_ANYMAIL=json.dumps(ANYMAIL),
        MADN_LOG_FORMAT="json",
        MADN_LOG_REQUESTS="on",
        REDIS_URL=COPIED["REDIS_URL"],  # only named: nothing here connects to it
    )

    verdict, status, rest = done.stdout.splitlines()
    assert (verdict, status) == (f"{record}: ok", "200 OK")
    assert json.loads(done.stderr.splitlines()[-1])["status"] == 200
    found = json.loads(rest)
    assert found["hooks"]
    assert part(found["tasks"], JOBS) == {job: job for job in JOBS}
    assert set(found["queues"]) >= JOBS
    assert set(found["schedule"]) >= JOBS
