"""Journeys run the product as real processes, on free loopback ports and with scratch data."""

import os
import shutil

import pytest

from tests.journeys.site import Site
from tests.journeys.smtp import Smtp


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Show what the processes of a failed journey printed."""
    report = yield
    if report.failed and (site := (item.funcargs or {}).get("site")):
        for process in site.processes:
            report.sections.append((" ".join(process.command), process.log.read_text()[-6000:]))
    return report


@pytest.fixture
def site(tmp_path):
    """An installation on SQLite."""
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def smtp(site):
    """The mail server to which `site` sends."""
    server = Smtp().start()
    site.env["EMAIL_URL"] = server.url
    yield server
    server.stop()


@pytest.fixture
def postgres(site):
    """Puts `site` on a database of its own, on the server that DATABASE_URL names."""
    if not os.environ.get("DATABASE_URL", "").startswith("postgres"):
        pytest.skip("needs a Postgres server in DATABASE_URL")
    site.use_postgres(os.environ["DATABASE_URL"])


@pytest.fixture
def stack(site, postgres):
    """`site` on Postgres and Redis. The Redis is its own, since journeys kill it."""
    if not (os.environ.get("REDIS_URL") and shutil.which("redis-server")):
        pytest.skip("needs REDIS_URL to be set, and the program redis-server")
    site.use_redis()
    return site
