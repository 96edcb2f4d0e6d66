"""Every page, the list of papers and the reports agree on whether a result is out of date."""

import pytest

from graphmind.core.dossier.neighbour_edits import NeighbourEdits
from graphmind.core.export.markdown import to_markdown
from graphmind.core.library.library import EMPTY, Library
from graphmind.core.records.neighbours import Search, Work
from graphmind.core.records.reviews import Review
from graphmind.core.store.reviews import add_reviews
from graphmind.core.store.workspace import Workspace
from helpers.pages import open_page, press, shown
from helpers.records import change_elsewhere, small_neighbourhood, store_assessed, stored

pytestmark = pytest.mark.slow

PAGES = [
    *((name, {}) for name in ("assessment", "read", "structure", "related", "side_by_side")),
    *(("compare", {"view": view}) for view in ("Objections", "Reviews")),
]


def edit(paper):
    history = stored(paper).choices.neighbour_edits
    change_elsewhere(paper, neighbour_edits=history.then(NeighbourEdits(k=2)))


def download(_paper):
    Library.default().add([Work(id="a", title="Coresets for pruning", year=2019)])


@pytest.mark.parametrize(
    ("change", "reason"), [(edit, "you have made changes"), (download, "the library has changed")]
)
def test_each_page_says_it_once_and_offers_one_way_to_assess_again(change, reason, started):
    paper = store_assessed()
    add_reviews(Workspace(), paper, [Review(reviewer="R1", text="The idea is not novel at all.")])
    assert "out of date" not in (shown(open_page("papers")) + to_markdown(stored(paper))).lower()
    change(paper)
    for name, params in PAGES:
        page = open_page(name, paper=paper, **params)
        assert (shown(page).count("Out of date"), reason in shown(page)) == (1, True), name
        assert [button.label for button in page.button].count("Assess again") == 1, name
        press(page, "Assess again")
    assert started == [(paper, "local")] * len(PAGES)
    assert "Out of date" in shown(open_page("papers"))
    assert f"out of date: {reason}" in to_markdown(stored(paper))


def test_no_page_calls_the_library_empty_after_the_first_download():
    searches = [Search(source="Local library", state="not_searched", detail=EMPTY)]
    paper = store_assessed(found=small_neighbourhood().but(searches=searches))
    assert "library is empty" in shown(open_page("related", paper=paper))
    download(paper)
    for name in ("related", "assessment"):
        assert "library is empty" not in shown(open_page(name, paper=paper))


def test_a_damaged_library_does_not_hide_a_result():
    paper = store_assessed()
    download(paper)
    (Library.default().folder / "works.db").write_bytes(b"not a database" * 100)
    assert "Claim by claim" in shown(open_page("assessment", paper=paper))
