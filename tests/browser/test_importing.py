"""Bringing reviews and votes in, as a chair does."""

from pathlib import Path

from playwright.sync_api import expect

from graphmind.core.benchmark.tournament.boards import boards, matches_on
from graphmind.core.store.workspace import Workspace
from graphmind.core.workflows.reviews import reviewed_papers, reviews_of
from helpers.browser import choose, click, eventually, settle, visit

EXPORTS = Path(__file__).parents[1] / "chair" / "importing" / "exports"
GUESS = "\nKnowledge Of Or Educated Guess At Author Identity: Yes, Ann Quill"


def test_a_pasted_page_is_previewed_and_a_files_scale_is_asked_for(no_model, dashboard, page):
    dialog = page.get_by_role("dialog")
    visit(page, f"{dashboard.url}/compare")
    click(page, "Add reviews")
    page.get_by_role("tab", name="Paste").click()
    forum = (EXPORTS / "forum-page.txt").read_text().rstrip() + GUESS
    page.get_by_role("textbox", name="Review", exact=True).fill(forum)
    settle(page)
    click(page, "Add review")
    expect(dialog).to_contain_text("2 reviews of 1 paper")
    expect(dialog).to_contain_text("Replies from the authors: 1")
    assert reviewed_papers() == []
    click(page, "Import")
    expect(page.get_by_text("already resize batches by load").first).to_be_visible()
    assert b"Ann Quill" not in Workspace().database.path.read_bytes()

    click(page, "Add reviews")
    page.locator("input[type=file]").set_input_files(EXPORTS / "cmt-bracket-headings.xlsx")
    expect(dialog).to_contain_text("their scale is not stated")
    expect(dialog.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    settle(page)
    choose(page, "Novelty scale", "1 to 5")
    expect(dialog).to_contain_text("4 or more counts as novel")
    click(page, "Import")
    eventually(page, lambda: len(reviewed_papers()) == 2)
    assert [review.scale.high for review in reviews_of(reviewed_papers()[0])] == [4, 4, 5, 5]


def test_a_second_file_of_votes_with_the_same_name_is_asked_about(
    no_model, dashboard, page, tmp_path
):
    visit(page, f"{dashboard.url}/leaderboard")
    for winner in ("left", "tie"):
        (file := tmp_path / "votes.csv").write_text(f"left,right,winner\na,b,{winner}\nb,a,left\n")
        click(page, "Import or export")
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_role("button", name="Import votes")).to_be_enabled()
        click(page, "Import votes")
    click(page, "A correction: replace the earlier votes")
    eventually(page, lambda: {m.winner for m in matches_on(*boards())} == {"left", "tie"})
    assert len(matches_on(*boards())) == 2
