from ipaddress import ip_network

import pytest

from madn_server.checks import check_clocks, check_deployment

SOUND = {
    "MADN_BASE_URL": "https://cards.example.org",
    "MADN_TRUSTED_PROXIES": [ip_network("127.0.0.1")],
}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"MADN_BASE_URL": "http://cards.example.org"}, "MADN_BASE_URL is not https"),
        ({"MADN_TRUSTED_PROXIES": []}, "share one sign-in limit"),
        ({"MADN_TRUSTED_PROXIES": [ip_network("0.0.0.0/0")]}, "trusts everybody"),
        ({"SECRET_KEY": "x" * 60}, "MADN_SECRET_KEY is easy to guess"),
        ({"MADN_METRICS_TOKEN": "prometheus"}, "MADN_METRICS_TOKEN is easy to guess"),
        ({"MADN_SENDS_MAIL": False}, "No mail is sent"),
        ({"EMAIL_HOST": "smtp.example.org", "EMAIL_HOST_PASSWORD": "x"}, "password crosses"),
        ({"EMAIL_HOST": "mail-catcher"}, "ends in the mail catcher"),
        ({"MADN_REPLY_ADDRESS": "play@localhost"}, "MADN_REPLY_ADDRESS cannot be reached"),
        ({"MADN_RATE_LIMITS": False}, "Without rate limits"),
        ({"MADN_MIN_TURN_SECONDS": 10}, "shortest turn"),
        ({"MADN_OUTAGE_SECONDS": 30}, "no turn ever times out"),
    ],
)
def test_each_unsafe_setting_is_named(settings, changes, words):
    for name, value in (SOUND | changes).items():
        setattr(settings, name, value)
    (finding,) = check_deployment() + check_clocks()
    assert words in finding.msg
