"""deploy/Caddyfile in front of a real server."""

import json
import shutil
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.journeys.client import fetch
from tests.journeys.processes import free_port, is_listening, wait_until
from tests.journeys.site import CHECKOUT

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("caddy"), reason="needs caddy")]

UNFINISHED = (
    b"POST /api/v1/sign-in/code/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 99\r\n\r\n{"
)


def test_clients_keep_their_address_and_slow_ones_hold_up_nobody(site):
    port = free_port()
    site.env |= {
        "MADN_BASE_URL": f"http://127.0.0.1:{port}",
        "MADN_UPSTREAM": f"127.0.0.1:{site.port}",
        "MADN_TRUSTED_PROXIES": "127.0.0.1",
        "MADN_LOG_REQUESTS": "on",
        "MADN_LOG_FORMAT": "json",
    }
    server = site.serve("--threads", 1)
    config = site.folder / "Caddyfile"
    config.write_text(
        "{\nadmin off\ndefault_bind 127.0.0.1\n}\n" + (CHECKOUT / "deploy/Caddyfile").read_text()
    )
    folders = {"XDG_CONFIG_HOME": str(site.folder), "XDG_DATA_HOME": str(site.folder)}
    site.start("caddy", "run", "--config", config, **folders)
    wait_until(lambda: is_listening(port), "Caddy")

    with closing(HTTPConnection("127.0.0.1", port, source_address=("127.0.0.7", 0))) as visitor:
        visitor.request("GET", "/health/", headers={"X-Forwarded-For": "192.0.2.1"})
        assert visitor.getresponse().status == 200
    assert json.loads(server.output.splitlines()[-1])["client"] == "127.0.0.7"

    with socket.create_connection(("127.0.0.1", port)) as slow:
        slow.sendall(UNFINISHED)
        assert [fetch(f"http://127.0.0.1:{port}/health/").status for _ in range(20)] == [200] * 20
