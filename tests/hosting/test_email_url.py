import pytest

from tests.released.test_settings import settings_with


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://mail.invalid", (25, False, False)),
        ("smtp+tls://mail.invalid", (587, True, False)),
        ("smtp+ssl://mail.invalid", (465, False, True)),
        ("smtps://mail.invalid", (465, False, True)),
        ("smtps://mail.invalid:2465", (2465, False, True)),
        ("smtps://mail.invalid:587", (587, True, False)),
    ],
)
def test_port_and_kind_of_tls(tmp_path, url, expected):
    found = settings_with(tmp_path, EMAIL_URL=url)
    tls, ssl = (found.get(f"EMAIL_USE_{kind}", False) for kind in ("TLS", "SSL"))
    assert (found["EMAIL_PORT"], tls, ssl) == expected
