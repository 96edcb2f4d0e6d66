import csv

from playwright.sync_api import expect

from helpers.benchmark import write_set
from helpers.browser import click, settle, visit


def view(page, name):
    page.locator('[class*="st-key-in-url-view"]').get_by_text(name, exact=True).click()
    settle(page)


def test_from_an_uploaded_set_to_a_tagged_and_exported_case(dashboard, page, tmp_path):
    visit(page, f"{dashboard.url}/benchmark?view=Run")
    page.locator("input[type=file]").set_input_files(write_set(tmp_path))
    expect(page.get_by_text("New run")).to_be_visible()
    page.get_by_role("combobox", name="Methods").click()
    page.keyboard.press("Backspace")
    page.get_by_role("option", name="TF-IDF").click()
    page.keyboard.press("Escape")
    settle(page)
    click(page, "Start the run")
    expect(page.get_by_text("8 of 8 papers, 0 failed").last).to_be_visible()

    click(page, "Show results")
    page.get_by_text("Every measure as a table").click()
    expect(page.get_by_role("row", name="TF-IDF (local)")).to_contain_text("1.000")
    expect(page.get_by_role("row", name="Always novel (rule)")).to_contain_text("0.667")
    expect(page.get_by_test_id("stPlotlyChart").first).to_be_visible()

    page.locator(".st-key-cell-both_novel button").click()
    expect(page.get_by_text("Both say novel: 4 papers")).to_be_visible()
    expect(page.get_by_text("We prove a lower bound")).to_be_visible()
    page.get_by_role("button", name="Insufficient evidence").click()
    expect(page.get_by_text("Tagged: Insufficient evidence (1)")).to_be_visible()
    page.get_by_role("textbox", name="Cause").fill("Too easy")
    expect(page.get_by_text("Tagged: Too easy (1)")).to_be_visible()
    with page.expect_download() as download:
        click(page, "Export these cases")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["cause"] for row in rows] == ["Too easy", "", "", ""]

    view(page, "Reported in the paper")
    expect(page.get_by_text("Reported on other data")).to_be_visible()


def test_from_the_evidence_plot_to_a_missed_work_and_its_export(dashboard, page):
    visit(page, f"{dashboard.url}/benchmark")
    point = page.locator(".scatterlayer .point").nth(2)  # GraphMind's first five.
    point.hover(force=True)
    page.wait_for_timeout(300)  # Plotly drops a press that comes within 50 ms of a second move.
    point.click(force=True)
    expect(page.get_by_text("What the reviewers named")).to_be_visible()
    expect(page.get_by_text("Ranked too low:").first).to_be_visible()
    assert "depth=5" in page.url
    with page.expect_download() as download:
        click(page, "Export this case")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    missed = next(row for row in rows if row["outcome"] == "Ranked too low")
    assert int(missed["rank"] or 101) > 5
    expect(page.get_by_text(missed["work"]).first).to_be_visible()
