"""A newcomer follows docs/api.md, with curl and a mailbox."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.accounts.visitors import CODE
from tests.journeys.client import Client, fetch
from tests.journeys.smtp import text_of

GUIDE = Path(__file__).parents[2] / "docs" / "api.md"


@pytest.mark.skipif(not shutil.which("curl"), reason="This journey needs curl.")
@pytest.mark.slow
def test_from_nothing_to_a_game_and_back(site, smtp):
    def run(command):
        command = command.replace("$API", f"--noproxy '*' {site.url}/api/v1")
        return json.loads(
            subprocess.run(command, shell=True, capture_output=True, check=True).stdout
        )

    server = site.serve()
    ask, redeem = re.findall(r"(?m)^curl \$API/sign-in/.*", GUIDE.read_text(encoding="utf-8"))
    assert run(ask) == {"expires_in": 1800}
    code = CODE.search(text_of(smtp.wait_for("ada@example.org")))[0]
    ada = Client(site.url, run(redeem.replace("…", code))["token"])
    game = ada.start_game("easy")
    assert [seat["game"] for seat in ada.get("me/export/")["seats"]] == [game["id"]]

    link = site.madn("login-link", "ada").stdout.strip()
    assert fetch(link).status == 200
    assert fetch(link, "POST").status == 403  # without the page's CSRF token, which is logged

    assert ada.request("POST", "me/erase/", {"name": "Ada"}).status == 204
    assert ada.request("GET", "me/").status == 401
    server.stop()
    for secret in (code, ada.token, link.partition("key=")[2], "Traceback"):
        assert secret not in server.output
