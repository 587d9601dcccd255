import pytest
from django.template.loader import render_to_string
from django.utils import timezone

from tests.tables import start_game
from tests.web.pages import browser_of, look, table_of

pytestmark = pytest.mark.django_db


def test_pages_allow_nothing_inline_and_nothing_from_outside():
    policy = browser_of().get("/")["Content-Security-Policy"]
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert "default-src 'none'" in policy
    assert sources == {"'none'", "'self'", "data:"}


def test_the_language_is_the_switchs_then_the_players_then_the_browsers(lena):
    assert "Regeln" in browser_of().get("/", headers={"Accept-Language": "de"}).text
    page = look(browser_of(lena), "/rules/")
    assert '<html lang="de">' in page.html
    assert "Be the first to lay a row" in page.press("English").text


def test_the_answer_to_a_form_does_not_lead_back_to_the_forms_address(ada, ben):
    game = start_game(ada, ben, public=True)
    page = table_of(game, ada)
    page.client.cookies.pop("sessionid")
    page = page.press("Draw from the stock")
    assert "Sign in first" in page.text
    assert page.links["Sign in"] == f"/accounts/login/?next=/games/{game.pk}/"
    assert page.press("Deutsch").response.status_code == 200


def test_a_players_zone_does_not_outlast_the_request(lena):
    browser_of(lena).get("/")
    assert timezone.get_current_timezone_name() == "UTC"


def test_the_operator_supplies_imprint_and_privacy_pages(settings, tmp_path, lena):
    settings.MADN_PAGES_DIR = tmp_path
    assert "Imprint" not in look(browser_of(), "/").links
    assert browser_of().get("/imprint/").status_code == 404

    (tmp_path / "imprint.html").write_text("<p>Run by a club</p>", encoding="utf-8")
    (tmp_path / "imprint.de.html").write_text("<p>Geführt vom Verein</p>", encoding="utf-8")
    (tmp_path / "privacy.de.html").write_text("<p>Wir speichern wenig</p>", encoding="utf-8")
    assert "<p>Run by a club</p>" in look(browser_of(), "/").follow("Imprint").html
    assert "Geführt vom Verein" in look(browser_of(lena), "/imprint/").text
    assert "Wir speichern wenig" in look(browser_of(), "/").follow("Privacy").text


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "413", "500"])
def test_error_pages_need_neither_request_nor_database(name, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "To the front page" in render_to_string(f"{name}.html")
