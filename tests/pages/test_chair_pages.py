import pytest

from graphmind.components.text import plain
from graphmind.core.benchmark import ratings
from graphmind.core.benchmark.launching import tournament_jobs
from graphmind.core.benchmark.tournament.votes import read_matches
from graphmind.core.records.matches import PROXY_WARNING
from graphmind.core.store.matches import save_matches
from graphmind.core.store.workspace import Workspace
from graphmind.core.workflows.objections import ReplyField, panel_of
from graphmind.core.workflows.reviews import paste_review
from helpers.chair import assessment, load_example
from helpers.pages import open_page, press, shown, type_into

pytestmark = pytest.mark.slow


MARKUP = "<img src=x onerror=alert(1)> ![x](http://example.org/x.png)"


@pytest.fixture(autouse=True)
def fewer_resamples(monkeypatch):
    monkeypatch.setattr(ratings, "RESAMPLES", 20)


@pytest.fixture
def dossier():
    return Workspace().record(load_example(Workspace()).id, assessment())


def test_an_empty_workspace_offers_reviews_and_the_example():
    page = open_page("compare")
    assert "No reviews yet" in shown(page)
    assert [button.label for button in page.button] == ["Add reviews", "Open the example"]


def unfolded(dossier, reviewer):
    points = (row.point for row in panel_of(dossier).rows if row.point.kind == "novelty")
    return open_page("compare", point=next(p.key for p in points if reviewer in p.reviewers))


def test_the_example_has_a_row_for_each_point_and_the_dissenter_first(dossier):
    text = shown(open_page("compare"))
    assert text.count(">Open<") == len(panel_of(dossier).rows) > 3
    assert text.index("Reviewer 1") < text.index("Dissents") < text.index("Reviewer 2")
    marked = 'title="Against novelty">The novelty is limited.</mark>'
    assert marked not in text
    assert marked in shown(unfolded(dossier, "Reviewer 2"))
    assert all(flag in text for flag in ("Names no work", "Concurrent or later work"))


def test_a_ruling_is_stored_at_once_and_counted_in_the_overview(dossier):
    page = type_into(unfolded(dossier, "Reviewer 1"), "Note", choice="upheld")
    assert f"{len(panel_of(dossier).rows) - 1} open" in shown(page)
    assert "1 upheld" in shown(open_page("compare", view="All papers"))


def test_former_addresses_lead_to_the_views_that_replaced_them(dossier):
    for number in range(2):
        paste_review(dossier.id, f"View number {number}.", novelty=2)
    text = shown(open_page("compare", view="Side by side"))
    authors = "Written for the example", "Human", "Machine"
    assert [text.count(f">{who}<") for who in authors] == [3, 2, 1]
    buttons = open_page("compare", view="Claims").button
    assert "Add an objection" in [button.label for button in buttons]


@pytest.mark.parametrize("view", ["Objections", "Reviews", "Blind vote", "All papers"])
def test_a_review_and_its_reply_stay_text(view):
    workspace = Workspace()
    dossier = workspace.record(load_example(workspace).id, assessment(MARKUP))
    paste_review(dossier.id, f"The idea is not novel. {MARKUP}", MARKUP, 1)
    ReplyField(paper_id=dossier.id, reviewer=MARKUP).change(lambda old: old.but(text=MARKUP))
    page = unfolded(dossier, MARKUP) if view == "Objections" else open_page("compare", view=view)
    assert "&lt;img" in shown(page) or view == "All papers"
    assert "<img src=x" not in "".join(element.proto.body for element in page.get("html"))


def test_a_blind_vote_names_nobody_and_needs_a_choice(dossier):
    page = open_page("compare", view="Blind vote")
    assert not any(name in shown(page) for name in ("Reviewer", "(local)", ">Machine<"))
    assert "at least one" in shown(press(page, "Vote"))


def test_a_fresh_install_shows_the_shipped_tournament_and_the_papers_table_apart():
    text = shown(open_page("leaderboard"))
    assert PROXY_WARNING in text
    assert "SciMON (local)" in text
    assert "was made at commit" in text
    assert "2.47" not in text
    reported = shown(open_page("leaderboard", view="Reported in the paper"))
    assert "as reported in the paper" in reported
    assert "2.47" in reported


def test_imported_votes_without_metrics_and_the_matches_behind_a_cell():
    votes = f'left,right,winner,explanation\n"{MARKUP}",b,left,Because.\n'
    save_matches(Workspace(), read_matches(votes.encode(), "panel.csv"))
    page = open_page("leaderboard")
    assert "b is winless" in shown(page)
    assert PROXY_WARNING not in shown(page)
    assert "Because." in shown(press(page, "100%"))


def test_running_a_tournament_on_the_workspace(dossier):
    page = press(open_page("leaderboard", view="Run a tournament"), "Start the tournament")
    next(iter(tournament_jobs().values())).done.wait()
    assert "Example review" in shown(page.run())


def test_a_board_without_matches_never_shows_another_boards_ratings():
    text = shown(open_page("leaderboard", board="Elsewhere · Offline proxy"))
    assert "This board has no matches" in text
    assert "SciMON (local)" not in text


def test_a_reviewers_name_stays_text_on_the_button_for_their_reply(dossier):
    for name in (MARKUP, "Di"):
        paste_review(dossier.id, "The idea is not novel. It is the same as FooNet.", name, 1)
    labels = [button.label for button in unfolded(dossier, MARKUP).button]
    assert plain(f"Paste a reply to {MARKUP}") in labels
