import pytest

from graphmind.core.records.experiments import Experiments
from graphmind.core.records.tables import PaperTable
from helpers.pages import open_page, shown
from helpers.questions import LOSING, store_with_questions, table
from helpers.records import store_assessed

pytestmark = pytest.mark.slow


def view(paper):
    return open_page("structure", paper=paper, view="Experiments")


def grids(page):
    assert not page.exception
    drawn = (str(element.proto) for element in page.get("bidi_component"))
    return [html for html in drawn if "gm-results" in html and "graphmind_results" in html]


def test_the_view_shows_margins_and_gaps_and_keeps_names_as_text():
    sparse = table("Method|Tales|Sums", "Oak <img src=x>|70.0|–", "Elm|60.0|58.0", "Ours|75.0|54.0")
    overview, _ = grids(view(store_with_questions(sparse)))
    assert "5.0 ahead" in overview
    assert "4.0 behind" in overview
    assert "No result in the tables" in overview
    assert "<img" not in overview


def test_an_unread_table_is_said_to_be_unread():
    assert "1 table could not be read" in shown(view(store_with_questions(LOSING, PaperTable())))


def test_a_paper_from_an_earlier_release_is_offered_a_new_run():
    page = view(store_assessed())
    assert "have not been read" in shown(page)
    assert [button.label for button in page.button].count("Assess again") == 1


def test_a_paper_without_experiments_says_so():
    page = view(store_with_questions(experiments=Experiments()))
    assert "No experiments were found" in shown(page)
