"""One installation of the product: its settings, its data and its processes."""

import os
import secrets
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.journeys.client import Client
from tests.journeys.processes import PATIENCE_SECONDS, Process, free_port

CHECKOUT = Path(__file__).resolve().parents[2]
_SETTINGS = ("MADN_", "DJANGO_", "CELERY_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


class Site(ExitStack):
    """Starts on SQLite with no mail server. Change `env` before starting processes."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(_SETTINGS)} | {
            "PYTHONPATH": str(CHECKOUT),
            "MADN_DATA_DIR": str(folder / "data"),
            "MADN_BASE_URL": self.url,
        }
        self.madn_command = [sys.executable, CHECKOUT / "manage.py"]
        self.processes = []

    def start(self, *command, **env):
        """Start any command. It is killed when the site is closed."""
        log = self.folder / f"process-{len(self.processes)}.log"
        process = Process(command, log, env=self.env | env, cwd=self.folder)
        self.processes.append(process)
        self.callback(process.kill)
        return process

    def madn(self, *arguments, stdin="", check=True, **env):
        """Run a command to its end."""
        done = subprocess.run(
            [*self.madn_command, *map(str, arguments)],
            input=stdin,
            env=self.env | env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            check=False,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def serve(self, *options, **env):
        command = [*self.madn_command, "serve", "--port", self.port, *options]
        return self.start(*command, **env).wait_for("Serving ")

    def worker(self, *options):
        options = ["--concurrency", "2", "--without-mingle", *options]
        return self._celery("worker", *options).wait_for(" ready.")

    def beat(self):
        return self._celery("beat")

    def adduser(self, name, *options):
        address = f"{name.lower()}@example.org"
        token = self.madn("adduser", name, address, *options).stdout.split()[-1]
        return Client(self.url, token, name, address)

    def query(self, statement, *parameters):
        """Return the rows of an SQL statement whose placeholders are written %s."""
        if url := self.env.get("DATABASE_URL"):
            with psycopg.connect(url) as connection:
                return connection.execute(statement, parameters).fetchall()
        with closing(sqlite3.connect(self.folder / "data" / "madn.sqlite3")) as connection:
            return connection.execute(statement.replace("%s", "?"), parameters).fetchall()

    def use_postgres(self, server_url):
        """Make a database of this site's own on that server, and drop it afterwards."""
        name = f"madn_journey_{secrets.token_hex(6)}"

        def execute(statement):
            with psycopg.connect(server_url, autocommit=True) as connection:
                connection.execute(statement)

        execute(f"CREATE DATABASE {name}")
        self.callback(execute, f"DROP DATABASE {name} WITH (FORCE)")
        parts = urlsplit(server_url)
        self.env["DATABASE_URL"] = f"postgres://{parts.netloc}/{name}?{parts.query}"

    def use_redis(self):
        """Start a Redis of this site's own, which keeps nothing over a restart."""
        port = free_port()
        self.redis = self.start("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "")
        self.redis.wait_for("Ready to accept")
        self.env["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"

    def _celery(self, *arguments):
        return self.start(sys.executable, "-m", "celery", "-A", "madn_server", *arguments)
