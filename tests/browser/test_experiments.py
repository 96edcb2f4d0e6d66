"""The Experiments view in a real browser, against a real server."""

import pytest
from playwright.sync_api import expect

from helpers.browser import visit
from helpers.questions import LOSING, store_with_questions
from helpers.reader import PAGES, store_pdf

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_model")]


def test_a_number_and_a_link_lead_to_their_place_in_the_paper(dashboard, page):
    visit(page, f"{dashboard.url}/structure?paper={store_with_questions(LOSING)}&view=Experiments")
    page.get_by_role("button", name="58.0").first.click()
    expect(page.locator(".gm-reader .linked")).to_have_text("Experiments")

    visit(page, f"{dashboard.url}/read?paper={store_pdf()}&p={PAGES}")
    expect(page.locator(".sheet").nth(PAGES - 1)).to_be_in_viewport()
