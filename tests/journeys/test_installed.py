"""Installed outside the checkout, the package holds all that a game needs."""

import re
import subprocess
import sys

import pytest

from tests.journeys.client import fetch
from tests.journeys.site import CHECKOUT
from tests.journeys.smtp import text_of

pytestmark = pytest.mark.slow


def from_a_wheel(folder):
    """Built from the source archive, so that a file missing there shows too."""
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


def from_git(folder):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_an_installed_server_runs_a_game(site, smtp, source):
    programs = site.folder / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    install = ["install", "--quiet", "--constraint", CHECKOUT / "constraints.txt"]
    subprocess.run([programs / "pip", *install, source(site.folder)], check=True)
    del site.env["PYTHONPATH"]
    site.madn_command = [programs / "madn"]

    site.serve()
    lena = site.adduser("Lena", "--language", "de")
    game = lena.wait_for_turn(lena.start_game("easy"))
    mail = smtp.wait_for(lena.address)
    assert "Ablagestapel" in text_of(mail)
    assert mail.get_body(["html"])
    assert lena.play_out(game)["status"] == "finished"

    for path in ("/", "/api/v1/docs/", "/accounts/login/"):
        page = fetch(site.url + path)
        assert page.status == 200
        files = re.findall(r'"(/static/[^"]+)"', page.text)
        assert {fetch(site.url + file).status for file in files} == {200}
