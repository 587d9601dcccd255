"""A Postgres server of the test's own, which it may kill."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg

from tests.journeys.processes import free_port, process_table, wait_until

_DEBIAN = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
INITDB = shutil.which("initdb", path=os.pathsep.join([os.environ["PATH"], *_DEBIAN]))


class Cluster:
    def __init__(self, site):
        folder, port = site.enter_context(tempfile.TemporaryDirectory()), free_port()
        as_owner = []
        if os.geteuid() == 0:  # Postgres refuses to run as root
            shutil.chown(folder, "nobody")
            as_owner = ["setpriv", "--reuid", "nobody"]
        initdb = [*as_owner, INITDB, "--no-sync", "-A", "trust", "-E", "UTF8", "-U", "madn", folder]
        subprocess.run(initdb, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        server = [Path(INITDB).with_name("postgres"), "-D", folder, "-k", folder]
        self._process = site.start(*as_owner, *server, "-h", "127.0.0.1", "-p", port)
        site.callback(self.kill)
        self.url = f"postgres://madn@127.0.0.1:{port}/postgres"
        wait_until(self._answers, "Postgres")

    def kill(self):
        self.send(signal.SIGKILL)
        self._process.kill()

    def send(self, signal_number):
        """Each of its children has a process group of its own."""
        for row in process_table():
            if self._process.pid in (row.pid, row.parent):
                with suppress(ProcessLookupError):
                    os.kill(row.pid, signal_number)

    def start(self):
        def is_up():
            # It refuses to start while a child of the killed server is still on its way out.
            if not self._process.members():
                self._process.start()
            return self._answers()

        wait_until(is_up, "Postgres to recover")

    def _answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False
