from playwright.sync_api import expect


def test_the_api_reference_works_under_the_content_security_policy(browse):
    page = browse()
    page.goto("/api/v1/docs/")
    page.get_by_text("/api/v1/lobby/").click()
    expect(page.get_by_text("Try it out")).to_be_visible()


def test_a_missing_page_is_accessible(browse, ada, violations):
    page = browse(ada)
    assert page.goto("/nowhere/").status == 404
    assert violations(page) == []
