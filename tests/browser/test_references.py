"""From an empty home, through the library's download, to a mismatched reference in the review."""

import datetime as dt
import re

import pytest
from playwright.sync_api import expect

from graphmind.core.workflows import papers
from helpers.browser import click, copied, navigate, settle, visit
from helpers.conferences import poster
from helpers.library_sources import serve_library_sources
from helpers.preprints import preprint
from helpers.references import OWNER, TEXT
from helpers.works import PRUNING

pytestmark = pytest.mark.slow


@pytest.fixture
def sources(monkeypatch):
    with serve_library_sources(monkeypatch) as sources:
        sources.conferences.editions["iclr", 2026] += [poster(PRUNING.title, PRUNING.authors)]
        posted = dt.date(2017, 6, 12)
        owner = preprint(6, id="1706.00001", posted=posted, title=OWNER, abstract="We pull arms.")
        sources.arxiv.records.append(owner)
        yield sources


def test_a_mismatched_reference_reaches_the_copied_review(sources, dashboard, page, tmp_path):
    visit(page, dashboard.url)
    click(page, "Download the library")
    expect(page.get_by_role("button", name="Update the library")).to_be_enabled()
    (file := tmp_path / "paper.md").write_text(TEXT, encoding="utf-8")
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("Assessed", exact=True)).to_be_visible()
    settle(page)
    page.get_by_role("link", name="Pruning Experts").click()
    expect(page.get_by_role("heading", name="Claim by claim")).to_be_visible()
    settle(page)  # The link moves down as the page is drawn.
    page.get_by_role("link", name="2 references worth a look").click()

    mismatch, absent = (page.locator("[class*=st-key-reference-flagged]").nth(n) for n in (0, 1))
    expect(mismatch.get_by_role("row", name="Title")).to_contain_text(OWNER)
    expect(mismatch.locator("mark").first).to_have_text("Quantum")
    expect(absent).to_contain_text("not among the papers of ICLR 2026")
    expect(page.get_by_text("Found: 1", exact=True)).to_be_visible()
    settle(page)
    mismatch.get_by_role("button", name="Add to review").click()
    expect(mismatch).to_contain_text("In your review")

    navigate(page, "Assessment")
    click(page, "Assess again")
    expect(page.locator(".st-key-changes")).to_be_visible()
    visit(page, page.url)
    review = copied(page).replace("\\", "")
    assert re.search(f"llamas.*arXiv:1706.00001 belongs to another paper, “{OWNER}”", review)
    assert "sleepy" not in review

    dossier = papers.get(re.search(r"paper=(\w+)", page.url)[1])
    [llamas] = (c for c in dossier.found.candidates if c.reference_id == "2")
    assert (llamas.work.abstract, llamas.work.arxiv_id) == ("", None)
