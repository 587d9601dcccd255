"""A newcomer follows docs/accounts.md, with curl and a mailbox."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.accounts.visitors import CODE
from tests.journeys.client import Client, fetch
from tests.journeys.smtp import text_of

GUIDE = Path(__file__).parents[2] / "docs" / "accounts.md"


@pytest.mark.skipif(not shutil.which("curl"), reason="This journey needs curl.")
def test_from_nothing_to_a_game_and_back(site, smtp):
    def run(command):
        command = command.replace("http://127.0.0.1:8000", f"--noproxy '*' {site.url}")
        return json.loads(
            subprocess.run(command, shell=True, capture_output=True, check=True).stdout
        )

    server = site.serve()
    ask, redeem = re.findall(r"```sh\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    assert run(ask) == {"expires_in": 1800}
    code = CODE.search(text_of(smtp.wait_for("mia@example.org")))[0]
    mia = Client(site.url, run(CODE.sub(code, redeem))["token"])
    game = mia.start_game("easy")
    assert [seat["game"] for seat in mia.get("me/export/")["seats"]] == [game["id"]]

    link = site.madn("login-link", "mia").stdout.strip()
    assert fetch(link).status == 200
    assert fetch(link, "POST").status == 403  # without the page's CSRF token, which is logged

    assert mia.request("POST", "me/erase/", {"name": "Mia"}).status == 204
    assert mia.request("GET", "me/").status == 401
    server.stop()
    for secret in (code, mia.token, link.partition("key=")[2], "Traceback"):
        assert secret not in server.output
