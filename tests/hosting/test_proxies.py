"""Who a request is from, as the WSGI application tells Django."""

import runpy
from ipaddress import ip_network

import pytest
from django.core.handlers.wsgi import WSGIRequest

from accounts.clients import client_of
from madn_server import wsgi


@pytest.fixture
def as_seen(rf, settings, monkeypatch):
    def as_seen(**meta):
        settings.MADN_TRUSTED_PROXIES = [ip_network("127.0.0.1"), ip_network("10.0.0.0/8")]
        application = runpy.run_path(wsgi.__file__)["application"]
        return application(rf.get("/", **meta).environ, None)

    monkeypatch.setattr(
        "django.core.wsgi.get_wsgi_application", lambda: lambda environ, _: WSGIRequest(environ)
    )
    return as_seen


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("192.0.2.7", "198.51.100.1", "192.0.2.7"),  # not our proxy
        ("127.0.0.1", "192.0.2.7", "192.0.2.7"),
        ("127.0.0.1", "198.51.100.1, 192.0.2.7", "192.0.2.7"),  # the client wrote the first
        ("127.0.0.1", "192.0.2.7, 10.1.2.3", "192.0.2.7"),  # two proxies
        ("::ffff:127.0.0.1", "2001:db8::1", "2001:db8::/64"),
        ("::ffff:192.0.2.7", "198.51.100.1", "192.0.2.7"),
        ("127.0.0.1", "192.0.2.7, unknown", ""),
        ("127.0.0.1", "192.0.2.7:50123", ""),  # or each connection would have limits of its own
        ("127.0.0.1", "", "127.0.0.1"),
    ],
)
def test_the_client_is_the_last_address_before_our_proxies(as_seen, peer, forwarded_for, client):
    assert client_of(as_seen(REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded_for)) == client


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_scheme_is_that_of_the_base_url(as_seen, settings, scheme):
    settings.MADN_BASE_URL = f"{scheme}://cards.example.org"
    assert as_seen(HTTP_X_FORWARDED_PROTO="https").scheme == scheme
