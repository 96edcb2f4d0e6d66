import pytest

from graphmind.components.structure.places import link_to, linked_place
from graphmind.core.export.novelty_section import compose
from graphmind.core.records.experiments import Experiments, Mention
from graphmind.core.records.tables import PaperTable
from helpers.pages import open_page, press, shown
from helpers.questions import LOSING, paper, store_with_questions, table
from helpers.records import store_assessed, stored

pytestmark = pytest.mark.slow


def view(paper_id):
    return open_page("structure", paper=paper_id, view="Experiments")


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


def test_one_click_adds_a_question_to_the_review_and_one_takes_it_out():
    read = paper(LOSING, appendix="Details.")
    on_pages = read.but(sections=[s.but(page_starts=[(0, 3)]) for s in read.sections])
    paper_id = store_with_questions(read=on_pages)
    page = open_page("assessment", paper=paper_id)
    assert shown(page).count("Could the authors") == 4
    assert "In your review" in shown(press(page, "Add to review"))
    assert "Elm is ahead" in compose(stored(paper_id))
    assert "In your review" not in shown(press(page, "Take out"))


def test_a_link_finds_its_place_again_and_a_wrong_one_leads_nowhere():
    read = paper(LOSING.but(page=7, box=(1, 2, 3, 4)))
    at_table = linked_place(read, link_to(read, Mention(text="", table="1")))
    assert (at_table["page"], at_table["box"]) == (7, (1, 2, 3, 4))
    at_section = linked_place(read, link_to(read, Mention(text="", section="Related Work")))
    assert at_section["heading"] == "Related Work"
    assert linked_place(read, {"table": "9", "section": "x"}) is None
