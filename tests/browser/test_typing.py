"""Fields that save as they are typed: through redraws, closed tabs, rival tabs and restarts."""

import pytest
from playwright.sync_api import expect

from graphmind.core.records.assessment import Finding
from graphmind.core.records.graph import Node
from graphmind.core.store.workspace import Workspace
from graphmind.core.workflows import objections
from graphmind.core.workflows.review_text import RulingField
from graphmind.core.workflows.reviews import paste_review, reviews_of
from helpers.browser import choose, click, copied, eventually, navigate, settle, visit
from helpers.chair import OBJECTION
from helpers.records import AWKWARD, store_assessed, stored

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_model")]

# Takes the focused field out of the page, as Streamlit does when the elements above it change.
UNMOUNT = "document.activeElement.closest('.gm-field').remove()"
WATCH_FOR_DIALOG = """new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  window.streamlitComplained ||= added.some((n) => n.textContent.includes("Connection error"));
}).observe(document.body, { childList: true, subtree: true })"""


def opened(context, url):
    page = context.new_page()
    visit(page, url)
    return page


def ruling_of(paper):
    (ruling,) = stored(paper).rulings.claims
    return ruling.novelty, ruling.note


def test_typing_outlives_redraws_back_a_reload_a_closed_tab_and_a_restart(dashboard, context):
    paper = store_assessed()
    page = opened(context, f"{dashboard.url}/structure?paper={paper}")
    navigate(page, "Assessment")
    url, notes = page.url, page.get_by_label("Your notes")

    def saved(text):
        eventually(page, lambda: stored(paper).choices.notes == text)
        expect(notes).to_have_value(text)

    notes.press_sequentially("ad")
    page.keyboard.press("ArrowLeft")
    settle(page)
    page.keyboard.type("b")
    page.evaluate(UNMOUNT)
    page.keyboard.type("c")
    saved("abcd")
    expect(page.locator(".st-key-panel").get_by_label("Your notes")).to_be_focused()

    notes.fill("Before Back")
    page.go_back()
    expect(page.locator(".st-key-current-page")).to_have_text(["Structure"])
    navigate(page, "Assessment")
    saved("Before Back")

    notes.press_sequentially(" and a reload")
    page.reload()
    saved(notes.input_value())
    assert "and a reload" in stored(paper).choices.notes

    notes.fill("")
    notes.press_sequentially("Before closing")
    page.close()
    page = opened(context, url)
    notes = page.get_by_label("Your notes")
    saved("Before closing")

    page.evaluate(WATCH_FOR_DIALOG)
    dashboard.stop()
    expect(page.get_by_text("nothing is being saved")).to_be_visible()
    notes.fill("While it was stopped")
    page.wait_for_function("window.streamlitComplained", polling=100)
    expect(page.get_by_role("dialog", include_hidden=True)).to_have_count(0)
    dashboard.start()
    saved("While it was stopped")
    expect(page.get_by_text("nothing is being saved")).to_have_count(0)
    expect(page.locator(".gm-conflict")).to_have_count(0)


def test_the_section_is_read_only_until_edit_and_copy_takes_the_last_keys(dashboard, page):
    paper = store_assessed()
    visit(page, f"{dashboard.url}/assessment?paper={paper}")
    section, editor = page.get_by_label("Novelty section"), page.locator(".st-key-novelty-section")

    page.get_by_role("radio", name="Incremental").dblclick()
    page.get_by_label("Your reason").press_sequentially("Only **the name** differs")
    assert "Only **the name** differs" in copied(page)
    assert ruling_of(paper)[0] == "incremental"
    expect(section.locator("strong")).to_have_text("the name")
    expect(editor.get_by_role("textbox")).to_have_count(0)

    page.get_by_label("Your reason").fill(AWKWARD)
    expect(section).to_contain_text("<b>bold</b> <img")
    expect(section.locator("img, b")).to_have_count(0)

    page.get_by_label("Your reason").fill("Typed just before Edit")
    click(page, "Edit")
    expect(editor.get_by_role("textbox")).to_be_visible()
    section.press("Control+End")
    page.keyboard.type(" Mine.")
    mine = copied(page)
    assert mine.endswith("Typed just before Edit. Mine.")

    page.get_by_role("radio", name="Already done").click()
    assert copied(page) == mine
    expect(page.get_by_text("lacks your later rulings")).to_be_visible()
    click(page, "Compose again")
    expect(page.get_by_label("Your notes")).to_have_value(mine)
    assert "already been done" in copied(page)

    page.get_by_role("button", name="Clear", exact=True).click()
    eventually(page, lambda: ruling_of(paper) == (None, "Typed just before Edit"))

    page.get_by_role("radio", name="New", exact=True).hover()
    page.mouse.down()
    page.locator(".st-key-finding-1").evaluate("card => card.style.paddingTop = '6rem'")
    page.mouse.up()  # The button has moved away, as when a warning is drawn above it.
    eventually(page, lambda: ruling_of(paper)[0] == "new")

    page.evaluate("delete Navigator.prototype.clipboard")  # As over plain HTTP.
    page.locator(".gm-copy").click()
    expect(page.get_by_label("Text to copy")).to_be_focused()
    assert "Typed just before Edit" in page.get_by_label("Text to copy").input_value()

    dashboard.stop()
    page.get_by_label("Your reason").fill("Not saved")
    page.locator(".gm-copy").click()
    expect(page.get_by_text("Not copied: your last change is not")).to_be_visible()


def test_a_second_tab_neither_erases_a_decision_nor_takes_half_of_it(dashboard, context):
    paper = store_assessed()
    url = f"{dashboard.url}/assessment?paper={paper}"
    first, second = opened(context, url), opened(context, url)
    first.get_by_role("radio", name="Already done").click()
    first.get_by_label("Your reason").fill("copied from Smith")
    eventually(first, lambda: ruling_of(paper) == ("already_done", "copied from Smith"))

    second.get_by_role("radio", name="New", exact=True).click()
    expect(second.locator(".gm-conflict")).to_contain_text("Already donecopied from Smith")
    second.get_by_label("Your reason").press_sequentially("nobody did this")
    second.locator(".gm-copy").click()
    expect(second.get_by_text("Not copied: choose between the two versions")).to_be_visible()
    second.close()
    assert ruling_of(paper) == ("already_done", "copied from Smith")

    first.reload()
    expect(first.locator(".gm-conflict")).to_contain_text("Newnobody did this")
    second = opened(context, url)
    second.get_by_role("button", name="Use this one").click()
    eventually(second, lambda: ruling_of(paper) == ("new", "nobody did this"))
    second.close()
    assert "nobody did this" in copied(first)  # It has not yet heard that the conflict is over.

    paste_review(paper, OBJECTION, "Ann", None)
    url = f"{dashboard.url}/compare?paper={paper}"
    visit(first, url)
    second = opened(context, url)
    first.get_by_role("textbox", name="Note").fill("From the first tab.")
    settle(first)
    second.get_by_role("textbox", name="Note").fill("From the second.")
    second.get_by_role("button", name="Keep both").click()
    second.get_by_role("radio", name="Ask").click()
    click(second, "Paste a reply")
    second.get_by_role("textbox", name="Reply").press_sequentially("We disagree. ")
    second.close()
    eventually(first, lambda: [r.text for r in reviews_of(paper)[0].replies] == ["We disagree."])

    first.get_by_role("button", name="Not an objection").click()
    expect(first.locator(".gm-conflict")).to_contain_text("From the second.")
    (objection,) = objections.readings_of(stored(paper))[0].objections
    assert (objection.decision, objection.note) == (
        "ask",
        "From the first tab.\n\nFrom the second.",
    )


def test_each_card_keeps_its_own_ruling_when_the_claims_change_places(dashboard, context):
    paper = store_assessed()
    claims = [Node(id=f"claim-{name}", type="claim", label=name) for name in "ABCD"]
    for order in (claims, [claims[0], claims[2], claims[3], claims[1]], claims[::-1]):
        findings = [Finding(claim=claim) for claim in order]
        Workspace().record(paper, stored(paper).assessment.but(findings=findings))
    for claim in claims:
        RulingField(paper_id=paper, claim=claim).change(lambda e, c=claim: e.but(text=c.label))
    page = opened(context, f"{dashboard.url}/assessment?paper={paper}")
    for run, names in (("Run 2", "ABCD"), ("Run 3", "ACDB"), ("Run 2", "ABCD")):
        choose(page, "Run", run)
        for number, name in enumerate(names, 1):
            card = page.locator(f".st-key-finding-{number}")
            expect(card.get_by_label("Your reason")).to_have_value(name)
