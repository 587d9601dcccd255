"""Many HTTP libraries stream a body without saying how long it is."""

from tests.journeys.client import fetch


def test_a_chunked_body_is_read_and_bounded(site):
    site.serve("--workers", "1")
    headers = {"Authorization": f"Bearer {site.adduser('Ada').token}"}

    def patch(*chunks):
        return fetch(f"{site.url}/api/v1/me/", "PATCH", iter(chunks), headers)

    assert patch(b'{"name": ', b'"Adele"}').json["name"] == "Adele"
    assert patch(b" " * 9000, b" " * 9000).status == 413
