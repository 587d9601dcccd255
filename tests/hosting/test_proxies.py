from ipaddress import ip_network

import pytest

from madn_server.proxies import ProxyMiddleware

as_seen = ProxyMiddleware(lambda request: request)


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("192.0.2.7", "198.51.100.1", "192.0.2.7"),  # not our proxy
        ("127.0.0.1", "192.0.2.7", "192.0.2.7"),
        ("127.0.0.1", "198.51.100.1, 192.0.2.7", "192.0.2.7"),  # the client wrote the first
        ("127.0.0.1", "192.0.2.7, 10.1.2.3", "192.0.2.7"),  # two proxies
        ("::ffff:127.0.0.1", "2001:db8::1", "2001:db8::1"),
        ("127.0.0.1", "192.0.2.7, unknown", "127.0.0.1"),
        ("127.0.0.1", "", "127.0.0.1"),
    ],
)
def test_the_client_is_the_last_address_before_our_proxies(
    rf, settings, peer, forwarded_for, client
):
    settings.MADN_TRUSTED_PROXIES = [ip_network("127.0.0.1"), ip_network("10.0.0.0/8")]
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded_for)
    assert as_seen(request).META["REMOTE_ADDR"] == client


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_scheme_is_that_of_the_base_url(rf, settings, scheme):
    settings.MADN_BASE_URL = f"{scheme}://cards.example.org"
    assert as_seen(rf.get("/", HTTP_X_FORWARDED_PROTO="https")).scheme == scheme
