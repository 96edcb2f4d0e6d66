"""The reviewer's whole loop in a real browser: from a PDF to the text for the review."""

import re

import pytest
from playwright.sync_api import expect

from helpers.browser import click, copied, settle, visit

pytestmark = pytest.mark.slow


def test_from_upload_to_a_copied_paragraph_that_quotes_a_full_text(data, dashboard, page):
    pdfs = data / "papers" / "pdf-only"
    visit(page, dashboard.url)
    page.locator("input[type=file]").set_input_files(pdfs / "acl2020-specter.pdf")
    expect(page.get_by_text("Assessed", exact=True)).to_be_visible()
    page.get_by_role("link", name=re.compile("SPECTER", re.I)).click()

    card = page.locator(".st-key-finding-1")
    card.get_by_label("Search earlier work").fill("attention is all you need")
    page.keyboard.press("Enter")
    card.locator("[class*=st-key-result-]").get_by_role("link").first.click()
    expect(page.get_by_text("Only its title is here")).to_be_in_viewport()
    page.locator("input[type=file]").set_input_files(pdfs / "nips2017-attention.pdf")
    expect(page.get_by_text("Full text in the library")).to_be_visible()
    settle(page)
    passage = page.locator("[class*=st-key-passage-]", has_text=re.compile(r"page [2-9]")).first
    quoted = passage.locator("blockquote").inner_text()
    passage.get_by_role("button", name="Use as evidence").dblclick()
    expect(passage.get_by_role("button", name="Remove")).to_be_visible()

    page.get_by_role("link", name="Back to the assessment").click()
    expect(card).to_be_in_viewport()  # Where the reviewer left the page.
    settle(page)
    card.get_by_label("Your reason").fill("The encoder is theirs")  # No Enter.
    card.get_by_text("Incremental", exact=True).click()
    text = copied(page)
    assert re.search("incremental over .*The encoder is theirs", text)
    assert re.search(r"” \(p\. [2-9]\)", text)
    assert " ".join(quoted.split()[:4]) in text.replace("\\", "")
    assert re.search("attention is all you need", text, re.I)

    click(page, "Edit")
    page.get_by_role("textbox", name="Novelty section").fill(f"In short. {text}")
    assert copied(page) == f"In short. {text}"
    expect(page.get_by_role("button", name="Compose again")).to_be_visible()
    click(page, "Assess again")
    expect(page.locator(".st-key-changes")).to_be_visible()

    url = page.url
    page.goto("about:blank")
    dashboard.restart()
    visit(page, url)
    assert copied(page) == f"In short. {text}"
    expect(card).to_contain_text("You: Incremental")
    expect(card).to_contain_text(quoted)
