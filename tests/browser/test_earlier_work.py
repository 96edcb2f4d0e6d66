"""From a search under a claim to a passage of the earlier work's whole text, and back."""

import re

import pytest
from playwright.sync_api import expect

from graphmind.core.library import Library
from graphmind.core.reading.pdf import worker
from helpers.browser import settle, visit
from helpers.earlier_paper import RESULT, earlier_pdf
from helpers.records import store_assessed, stored

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_model")]


def test_a_search_survives_back_and_reload_and_any_passage_becomes_evidence(dashboard, page):
    paper = store_assessed()
    work = stored(paper).candidate("uncited").work
    Library.default().set_full_text(work, worker.read(earlier_pdf(), "earlier.pdf"))
    visit(page, f"{dashboard.url}/assessment?paper={paper}")
    page.get_by_label("Search earlier work").fill("mislabelled points")
    page.keyboard.press("Enter")
    result = page.locator("[class*=st-key-result-]").get_by_role("link", name=work.title)
    result.click()
    expect(page.get_by_text("Full text in the library")).to_be_visible()
    settle(page)
    page.go_back()
    expect(result).to_be_visible()
    page.reload()
    result.click()
    expect(page.get_by_text("Full text in the library")).to_be_visible()
    settle(page)

    page.get_by_text("Whole text").click()
    page.get_by_label("Search this text").fill("Classifier")
    expect(page.locator("search [role=status]")).to_have_text("1 of 3")
    page.keyboard.press("Shift+Enter")
    expect(page.locator("search [role=status]")).to_have_text("3 of 3")
    sentence = page.locator("article p", has_text=RESULT)
    expect(sentence).to_be_in_viewport()
    sentence.select_text()
    page.locator(".offer").get_by_role("button", name="Use as evidence").click(delay=100)
    expect(page.locator("mark.highlight")).to_have_text(RESULT)
    [passage] = stored(paper).rulings.claims[0].evidence
    assert (passage.sentence, passage.place) == (RESULT, "Experiments, page 2")
    page.locator(".outline").get_by_role("button", name="Remove").click(delay=100)
    expect(page.locator("mark.highlight")).to_have_count(0)
    assert not stored(paper).rulings.claims[0].evidence

    page.get_by_role("link", name="Back to the assessment").click()
    expect(page).to_have_url(re.compile("/assessment.*mislabelled"))
    expect(result).to_be_visible()
