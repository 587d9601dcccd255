from datetime import timedelta
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import User
from tests.accounts.visitors import signed_in


def link_for(name):
    call_command("login-link", name, stdout=(out := StringIO()))
    return out.getvalue().strip()


def test_a_link_signs_in_once_and_only_by_a_click(client, ada):
    link = link_for("ADA")
    assert link.startswith("http://cards.example.org/")
    assert client.head(link).status_code == 200
    assert "Sign in as Ada" in client.get(link).text
    assert signed_in(client) is None

    assert client.post(link).url == "/"
    assert signed_in(client) == ada
    assert (second := Client()).post(link).status_code == 410
    assert signed_in(second) is None


def test_staff_land_in_the_admin(client, db):
    User.objects.create_superuser("Root")
    page = client.post(link_for("root"), follow=True)
    assert (page.status_code, page.redirect_chain) == (200, [("/admin/", 302)])


def test_a_link_expires(client, ada, clock):
    link = link_for("Ada")
    clock.shift(timedelta(minutes=30))
    assert client.get(link).status_code == client.post(link).status_code == 410


def test_the_key_stays_out_of_logs_caches_and_referers(client, ada):
    link = link_for("Ada")
    assert urlsplit(link).path == "/accounts/login/link/"
    page = client.get(link)
    assert page["Referrer-Policy"] == "strict-origin"
    assert "no-store" in page["Cache-Control"]


def test_a_suspension_shuts_links_old_and_new(client, ada):
    link = link_for("Ada")
    User.objects.update(suspended_for_good=True)
    assert client.post(link).status_code == 403
    assert signed_in(client) is None
    with pytest.raises(CommandError, match="suspended"):
        link_for("Ada")


def test_an_unknown_name_is_an_error(db):
    with pytest.raises(CommandError, match="no player named 'Nobody'"):
        link_for("Nobody")
