"""What the page does for every form and button, and the keys of the canvas."""

import datetime as dt

import pytest
from playwright.sync_api import expect

from graphmind.core.store.workspace import Workspace
from graphmind.core.workflows import saving
from graphmind.core.workflows.reviews import reviews_of
from helpers.browser import click, eventually, navigate, settle, visit
from helpers.records import change_elsewhere, store_assessed, stored

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_model")]


def card(page, text):
    return page.locator(".card", has_text=text)


def test_forms_keep_their_text_submit_what_they_show_and_submit_it_once(dashboard, page):
    paper = store_assessed()
    visit(page, f"{dashboard.url}/related?paper={paper}")
    navigate(page, "Structure")
    label = page.get_by_label("Label", exact=True)

    click(page, "Details")
    page.get_by_label("Title", exact=True).fill("My title")
    page.go_back()
    expect(page.locator(".st-key-current-page")).to_have_text(["Related work"])
    expect(page.get_by_role("dialog")).to_have_count(0)
    settle(page)
    click(page, "Details")
    expect(page.get_by_label("Title", exact=True)).to_have_value("My title")
    change_elsewhere(paper, title="Their title")
    page.get_by_test_id("stDateInputClearButton").click()
    click(page, "Save")
    expect(page.get_by_text("changed in another tab")).to_be_visible()
    expect(page.get_by_label("Title", exact=True)).to_have_value("My title")
    expect(page.get_by_text("Saved now: “Their title”")).to_be_visible()
    page.wait_for_timeout(500)  # Or the next click would be the second of a double click.
    assert stored(paper).choices.policy.date == dt.date(2023, 9, 28)
    click(page, "Save")
    assert (stored(paper).name, stored(paper).choices.policy.date) == ("My title", None)

    navigate(page, "Structure")
    card(page, "Margin score").click()
    page.get_by_role("tab", name="Edit").click()
    label.fill("Half typed")
    page.get_by_role("tab", name="Source").click()
    expect(label).to_have_count(0)
    page.get_by_role("tab", name="Edit").click()
    expect(label).to_have_value("Half typed")
    click(page, "Save")
    expect(card(page, "Half typed")).to_be_visible()
    click(page, "Undo")
    expect(label).to_have_value("Margin score")

    for name, submit in {
        "Clicked twice": lambda: page.get_by_role("button", name="Add", exact=True).dblclick(),
        "Entered twice": lambda: [page.keyboard.press("Enter") for _ in range(2)],
    }.items():
        click(page, "Add a node")
        expect(label).to_have_value("")
        label.fill(name)
        submit()
        expect(card(page, name).first).to_be_visible()
        settle(page)
        assert [node.label for node in stored(paper).graph.nodes].count(name) == 1


def test_a_half_filled_form_outlives_its_tab_until_it_is_sent_or_discarded(dashboard, context):
    paper = store_assessed()

    def open_form():
        page = context.new_page()
        visit(page, f"{dashboard.url}/compare?paper={paper}")
        click(page, "Add reviews")
        page.get_by_role("tab", name="Paste").click()
        return page, page.get_by_role("textbox", name="Review", exact=True)

    def kept():
        return sorted(entry.text for _, entry in saving.drafts(paper))

    page, review = open_form()
    page.get_by_label("Reviewer (optional)").fill("Nobody")
    review.press_sequentially("It is not new.")
    page.close()

    page, review = open_form()
    expect(review).to_have_value("It is not new.")
    assert kept() == ["It is not new.", "Nobody"]
    page.get_by_role("button", name="Discard").last.click()
    expect(page.get_by_label("Reviewer (optional)")).to_have_value("")
    click(page, "Add review")
    eventually(page, lambda: not kept())
    assert [(r.text, r.reviewer != "Nobody") for r in reviews_of(paper)] == [
        ("It is not new.", True)
    ]


def test_keys_clicks_and_drops_act_on_what_the_user_sees(dashboard, page, tmp_path):
    paper = store_assessed()
    visit(page, f"{dashboard.url}/structure?paper={paper}")
    card(page, "Pruning helps").click()
    settle(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Delete")
    expect(page.get_by_text("Deleted Method “Margin score”")).to_be_visible()
    assert stored(paper).graph.node("claim-1")
    expect(card(page, "Early stopping")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(card(page, "Margin score")).to_be_visible()
    settle(page)
    page.keyboard.press("ArrowRight")
    eventually(page, lambda: stored(paper).choices.graph_edits.now.positions)
    assert stored(paper).choices.graph_edits.now.positions == {"method-2": (10, 0)}
    settle(page)
    expect(card(page, "Early stopping")).to_be_focused()

    page.keyboard.press("ArrowDown")
    page.keyboard.press("Control+z")  # At once, while the move still waits for more arrows.
    eventually(page, lambda: stored(paper).choices.graph_edits.future)
    history = stored(paper).choices.graph_edits
    assert history.now.positions == {"method-2": (10, 0)}
    assert history.redo().now.positions == {"method-2": (10, 10)}

    navigate(page, "Related work")
    page.get_by_text("Table", exact=True).click()
    expect(page.get_by_test_id("stDataFrame").locator("canvas").first).to_be_visible()
    settle(page)
    heading = page.locator(".st-key-panel h2")
    second_row = {"position": {"x": 60, "y": 88}, "force": True}
    page.get_by_test_id("stDataFrame").click(**second_row)
    expect(heading).to_have_text("Learning with noise")
    click(page, "Dismiss")
    page.get_by_test_id("stDataFrame").click(**second_row)
    expect(heading).to_have_text("Dropping mislabelled points")

    navigate(page, "Papers")
    small, huge = tmp_path / "small.md", tmp_path / "huge.pdf"
    small.write_text("# A small paper")
    with huge.open("wb") as file:
        file.truncate(110 * 10**6)
    page.locator("input[type=file]").set_input_files([small, huge])
    eventually(page, lambda: len(Workspace().overviews()) == 2)
    expect(page.locator(".st-key-refused")).to_contain_text("It has 110 MB, and the limit is 100")
