import json

from playwright.sync_api import expect

from graphmind.core import example
from graphmind.core.benchmark.tournament.votes import read_matches
from graphmind.core.library import Library
from graphmind.core.records.matches import METRICS
from graphmind.core.workflows import adding
from graphmind.core.workflows.reviews import reviewed_papers
from helpers.browser import choose, click, close_dialog, navigate, settle, visit
from helpers.chair import ANSWER, OBJECTION, thread
from helpers.works import WORKS


def open_view(page, name):
    page.get_by_role("radio", name=name).click()
    settle(page)


def vote_for(page, words):
    """On every metric, for the rationale that holds these words."""
    side = "A" if words in page.locator(".gm-side").first.inner_text() else "B"
    for metric in METRICS:
        page.locator(f".st-key-on-{metric}").get_by_role("radio", name=side, exact=True).click()
    click(page, "Vote")


def records(page):
    """Won, tied and lost, by player, in the order of the table."""
    rows = page.locator(".st-key-ratings tbody tr").all()
    return [(cells[0], *cells[3:]) for cells in (r.locator("td").all_inner_texts() for r in rows)]


def test_a_chair_imports_a_thread_rules_beside_the_reply_and_exports_the_notes(
    no_model, dashboard, page, tmp_path
):
    (export := tmp_path / "forum.json").write_bytes(thread())
    visit(page, f"{dashboard.url}/compare")
    click(page, "Add reviews")
    page.locator("input[type=file]").set_input_files(export)
    expect(page.get_by_role("dialog")).to_contain_text("2 reviews of 1 paper")
    choose(page, "Novelty scale", "1 to 4")
    assert reviewed_papers() == []
    click(page, "Import")

    row = page.locator("[class*=st-key-objection-]")
    expect(row).to_contain_text("very similar to DivideMix")
    expect(row.locator(".gm-quote")).to_contain_text(ANSWER)
    row.get_by_role("textbox", name="Note").fill("The second network is a real difference.")
    row.get_by_role("radio", name="Not upheld").dblclick()  # Without leaving the note first.
    expect(page.get_by_text("1 point, all ruled on")).to_be_visible()

    visit(page, page.url)
    click(page, "Export")
    with page.expect_download() as download:
        click(page, "Notes for the meta-review")
    notes = download.value.path().read_text()
    assert "## Not upheld\n\n### Novelty (Reviewer cd)\n\nThe second network is a real" in notes
    assert f"> {OBJECTION}" in notes


FORUM_PAGE = """OpenReview
.net
Sift: Pruning Training Data When the Hardest Examples Are Wrong
Download PDF
03 May 2026 (modified: 28 May 2026)
ROUTE 2026 Conference Submission
Abstract:
We prune training data with noisy labels.

Submission Number: 42
Add:
Official Review of Submission42 by Reviewer aB1c
Official Reviewby Reviewer aB1c26 Jun 2026, 18:30Program Chairs, Area Chairs, AuthorsRevisions
Weaknesses:
The idea is not new. It is very similar to DivideMix.

An important baseline is missing: the paper should compare with EL2N.

Originality: 2: fair
Rating: 3: Borderline reject
Add:
Rebuttal by Authors
Rebuttalby Authors28 Jul 2026, 10:48Program Chairs, Area Chairs, AuthorsRevisions
Rebuttal:
An important baseline is missing: the paper should compare with EL2N.

Please see the third row.

Add:
"""


def test_a_chair_pastes_a_forum_page_and_finds_the_missing_baseline_in_the_papers_table(
    no_model, dashboard, page
):
    paper_id = adding.add_file(example.PAPER.read_bytes(), "sift.md").id
    visit(page, f"{dashboard.url}/compare?paper={paper_id}")
    click(page, "Add reviews")
    page.get_by_role("tab", name="Paste").click()
    page.get_by_role("textbox", name="Review", exact=True).fill(FORUM_PAGE)
    click(page, "Add review")
    click(page, "Import")

    row = page.locator("[class*=st-key-point-]").first
    expect(row).to_contain_text("EL2N is in Table 1")
    expect(page.get_by_role("textbox", name="Note")).to_have_count(0)
    row.get_by_role("button", name="Unfold").click()
    expect(row.locator("tr", has=page.locator("mark"))).to_contain_text("74.8 ± 0.9")
    expect(row.get_by_role("figure", name="To Reviewer aB1c")).to_contain_text(
        "Please see the third row."
    )
    row.locator(".gm-suggestions button").click()
    row.get_by_role("radio", name="Answered").click()
    expect(page.get_by_text("2 points, 1 open")).to_be_visible()

    visit(page, page.url)
    expect(row.get_by_role("radio", name="Answered")).to_be_checked()
    click(page, "Export")
    with page.expect_download() as download:
        click(page, "Notes for the meta-review")
    answered, left_open = download.value.path().read_text().split("## Left open")
    assert "## Answered\n\n### Baselines (Reviewer aB1c)\n\nEL2N is in Table 1." in answered
    assert "Novelty (Reviewer aB1c)" in left_open


def test_a_chair_imports_reviews_compares_them_votes_and_moves_the_leaderboard(
    dashboard, page, data
):
    Library.default().add(WORKS)
    exports = sorted((data / "api" / "openreview" / "v2").glob("*.json"))
    summaries = [
        note["content"]["summary"]["value"] for note in json.loads(exports[0].read_bytes())
    ]
    visit(page, f"{dashboard.url}/leaderboard")
    expect(page.get_by_text("does not understand what it reads")).to_be_visible()
    assert len(records(page)) == 4

    navigate(page, "Reviews")
    click(page, "Add reviews")
    page.locator("input[type=file]").set_input_files(exports)
    click(page, "Import")
    open_view(page, "Reviews")
    expect(page.locator(".gm-side.human")).to_have_count(3)
    expect(page.locator(".gm-side mark.not_novel").first).to_contain_text("novel")

    click(page, "Run the assessment")
    expect(page.locator(".gm-side.machine")).to_contain_text("Machine")
    expect(page.locator(".gm-side.human")).to_have_count(3)

    open_view(page, "Blind vote")
    expect(page.locator(".gm-side")).to_have_count(2)
    expect(page.locator(".gm-side .gm-badge")).to_have_count(0)
    shown = page.locator(".gm-sides").inner_text()
    vote_for(page, next(summary[:60] for summary in summaries if summary[:60] in shown))
    expect(page.get_by_text("2 pairs left")).to_be_visible()

    navigate(page, "Leaderboard")
    expect(page.get_by_text("Human is unbeaten")).to_be_visible()
    expect(page.get_by_text("does not understand what it reads")).to_have_count(0)
    assert records(page) == [("Human", "5", "0", "0"), ("GraphMind (local)", "0", "0", "5")]

    click(page, "100%")
    expect(page.locator(".gm-matches li")).to_have_count(5)
    close_dialog(page)
    click(page, "Import or export")
    page.get_by_role("tab", name="Export or delete").click()
    with page.expect_download() as download:
        click(page, "Export CSV")
    exported = read_matches(download.value.path().read_bytes(), "matches.csv")
    assert [match.victor for match in exported] == ["Human"] * 5

    close_dialog(page)
    open_view(page, "Run a tournament")
    click(page, "Start the tournament")
    expect(page.get_by_text("Judge: Offline proxy · Matches: 10 ")).to_be_visible()
