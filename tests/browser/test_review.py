"""The Review pages in a real browser, against a real server."""

import json
import re

import pytest
from playwright.sync_api import expect

from graphmind.core.records.graph import Edge
from graphmind.core.support.markup import plain_text
from helpers.browser import choose, click, navigate, settle, visit
from helpers.records import (
    AWKWARD,
    small_graph,
    small_neighbourhood,
    small_paper,
    store_assessed,
    stored,
)


def card(page, text):
    return page.locator(".card", has_text=text)


def panel(page):
    return page.locator(".st-key-panel")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=6)
    page.mouse.up()
    settle(page)


def connect(page, source, target):
    settle(page)  # A redraw replaces the cards, and one that is gone has no box.
    drag(page, centre(card(page, source).locator(".handle")), centre(card(page, target)))


def write_notes(page, text):
    page.get_by_label("Your notes").fill(text)
    page.get_by_label("Your notes").blur()
    settle(page)


def download(page, file_name):
    with page.expect_download() as started:
        page.locator(f".st-key-export-{file_name.replace('.', '-')} button").click()
    return started.value.path().read_text(encoding="utf-8")


def test_a_real_pdf_from_upload_to_export_and_restart(data, dashboard, page):
    visit(page, dashboard.url)
    pdf = data / "papers" / "pdf-only" / "iclr2020-review-relational-meta.pdf"
    page.locator("input[type=file]").set_input_files(pdf)
    expect(page.get_by_role("button", name="Cancel", exact=True)).to_be_visible()
    page.reload()  # The work goes on.
    expect(page.get_by_text("Assessed", exact=True)).to_be_visible()
    page.get_by_role("link", name="Automated Relational Meta-learning").click()
    expect(page.get_by_text("Uncited work was not searched").first).to_be_visible()

    navigate(page, "Structure")
    page.locator(".zone.claim .card").first.click()
    expect(panel(page).locator("mark")).to_be_visible()
    page.get_by_role("tab", name="Edit").click()
    page.get_by_label("Label", exact=True).fill("A graph of tasks guides adaptation")
    click(page, "Save")
    expect(card(page, "A graph of tasks")).to_contain_text("Edited")

    navigate(page, "Related work")
    first = page.locator(".zone.supporting .card").first
    flipped = first.locator(".label").inner_text()
    first.click()
    expect(panel(page)).to_contain_text("Where the paper cites it")
    click(page, "Flip to contrasting")
    expect(page.locator(".zone.contrasting")).to_contain_text(flipped)

    navigate(page, "Assessment")
    expect(page.get_by_text("Out of date: you have made changes")).to_be_visible()
    click(page, "Assess again")
    expect(page.locator(".st-key-changes")).to_contain_text("A graph of tasks guides adaptation")
    write_notes(page, "Ask about the baselines.")
    click(page, "Export")
    assert "A graph of tasks guides adaptation" in download(page, "report.md")
    assert json.loads(download(page, "bundle.json"))["format"] == "graphmind-bundle"

    url = page.url
    page.goto("about:blank")
    dashboard.restart()
    visit(page, url)
    expect(page.get_by_label("Your notes")).to_have_value("Ask about the baselines.")
    choose(page, "Run", "Run 1")
    expect(page.get_by_text("This is an earlier run")).to_be_visible()
    navigate(page, "Structure")
    expect(card(page, "A graph of tasks")).to_contain_text("Edited")
    navigate(page, "Related work")
    expect(page.locator(".zone.contrasting")).to_contain_text(flipped)


@pytest.mark.usefixtures("no_model")
def test_editing_on_the_canvas_and_from_the_keyboard(dashboard, page):
    paper = store_assessed()
    visit(page, f"{dashboard.url}/structure?paper={paper}")

    x, y = centre(card(page, "Margin score"))
    drag(page, (x, y), (x + 20, y + 40))
    expect(page).to_have_url(re.compile("node=method-1"))
    assert stored(paper).choices.graph_edits.now.positions["method-1"] == pytest.approx(
        (20, 40), abs=9
    )
    assert stored(paper).state == "Assessed"

    connect(page, "Pruning helps", "Noisy images")
    expect(page.get_by_text("Claim nodes lead only to Method nodes")).to_be_visible()

    claim, method = (
        card(page, text).bounding_box() for text in ("Pruning helps", "Early stopping")
    )
    middle = (centre(card(page, "Pruning helps"))[1] + centre(card(page, "Early stopping"))[1]) / 2
    page.mouse.click((claim["x"] + claim["width"] + method["x"]) / 2, middle)
    page.get_by_role("button", name="Delete link").click()
    expect(page.get_by_role("button", name="1 gap")).to_be_visible()
    connect(page, "Pruning helps", "Early stopping")
    expect(page.get_by_role("button", name="1 gap")).to_have_count(0)
    assert Edge(source="claim-1", target="method-2") in stored(paper).graph.edges

    card(page, "Early stopping").click()
    settle(page)
    page.keyboard.press("Delete")
    expect(card(page, "Early stopping")).to_have_count(0)
    click(page, "Undo")
    expect(card(page, "Early stopping")).to_be_visible()

    page.get_by_text("Outline").click()
    page.locator(".st-key-outline").get_by_text("Pruning helps").click()
    expect(panel(page)).to_contain_text("We prune noisy examples")
    page.keyboard.press("ArrowDown")
    expect(panel(page)).to_contain_text("Margin score")
    page.keyboard.press("ArrowDown")
    expect(panel(page)).to_contain_text("Noisy images")

    navigate(page, "Assessment")
    page.get_by_label("Your notes").fill("Typed just before leaving")
    navigate(page, "Papers")
    assert stored(paper).choices.notes == "Typed just before leaving"


@pytest.mark.usefixtures("no_model")
def test_awkward_text_shows_as_typed_on_every_page(dashboard, page):
    paper = small_paper(AWKWARD, warnings=[AWKWARD])
    store_assessed(paper, small_graph(paper, AWKWARD), small_neighbourhood(AWKWARD))
    visit(page, f"{dashboard.url}/papers")
    expect(page.locator(".st-key-papers a")).to_have_text(AWKWARD)

    navigate(page, "Assessment")
    expect(page.locator("h1")).to_have_text(AWKWARD)
    expect(page.locator(".st-key-reading-warnings summary p")).to_have_text(AWKWARD)
    page.locator(".st-key-claim-1 a").click()
    expect(page.get_by_role("navigation", name="Outline")).to_contain_text(AWKWARD)
    page.get_by_role("button", name="Open in Structure").click()
    expect(page.locator(".zone.claim .label")).to_have_text(AWKWARD)
    expect(panel(page).locator("h2")).to_have_text(AWKWARD)
    page.get_by_text("Outline").click()
    expect(page.locator(".st-key-outline strong")).to_have_text(AWKWARD)

    expect(panel(page).get_by_role("link", name="bold")).to_contain_text("<b>bold</b> <img")
    panel(page).get_by_role("link", name="bold").click()
    expect(page).to_have_url(re.compile("side-by-side.*work=uncited"))
    settle(page)
    navigate(page, "Related work")
    expect(page.locator(".zone.same_method .label")).to_have_text(plain_text(AWKWARD))
    page.get_by_text("Timeline").click()
    expect(page.locator(".ytick", has_text="<b>bold</b> <img")).to_be_visible()
    page.locator(".scatterlayer .point").first.click(force=True)
    expect(panel(page).locator("h2")).to_have_text("Learning with noise")


@pytest.mark.usefixtures("no_model")
def test_ten_tabs_work_at_once_and_none_overwrites_another(dashboard, context):
    papers = [store_assessed(small_paper(f"Paper {number}")) for number in range(9)]
    tabs = [context.new_page() for _ in range(10)]
    for tab, paper in zip(tabs, [*papers, papers[0]], strict=True):
        tab.goto(f"{dashboard.url}/assessment?paper={paper}", wait_until="commit")
    late = tabs[9]
    late.get_by_label("Your notes").focus()
    for number, tab in enumerate(tabs[:9]):
        tab.get_by_label("Your notes").fill(f"Notes from tab {number}")
    for tab in tabs[:9]:
        settle(tab)
    assert [stored(p).choices.notes for p in papers] == [f"Notes from tab {n}" for n in range(9)]

    late.get_by_label("Your notes").fill("Notes from tab 9")
    expect(late.locator(".gm-conflict")).to_contain_text("Notes from tab 0")
    assert stored(papers[0]).choices.notes == "Notes from tab 0"


@pytest.mark.usefixtures("no_model")
def test_a_password_puts_a_login_before_everything(dashboard, page):
    store_assessed()
    dashboard.stop()
    dashboard.start(GRAPHMIND_PASSWORD="open sesame")
    page.goto(f"{dashboard.url}/structure")
    page.get_by_label("Password").fill("open sesame")
    page.get_by_role("button", name="Sign in").click()
    expect(card(page, "Pruning helps")).to_be_visible()
