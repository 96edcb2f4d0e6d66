import datetime as dt

import pytest

from graphmind.core.records.graph import Edge
from graphmind.core.records.paper import HiddenText
from helpers.pages import field, open_page, press, shown
from helpers.records import CLAIM, change_elsewhere, small_paper, store_assessed, stored

pytestmark = pytest.mark.slow


def editing(paper, node):
    page = open_page("structure", paper=paper, node=node)
    page.session_state["node-tab"] = "Edit"
    return page.run()


@pytest.mark.parametrize("name", ["structure", "related", "assessment"])
def test_without_a_paper_a_page_says_what_to_do(name):
    assert "No paper yet" in shown(open_page(name))
    page = open_page(name, paper="gone")
    assert "no longer here" in shown(page)
    assert [button.label for button in page.button] == ["Go to Papers"]


def test_a_node_shows_its_quote_in_context():
    text = shown(open_page("structure", paper=store_assessed(), node="claim-1"))
    assert f"Labels are often wrong. </span><mark>{CLAIM}</mark>" in text


def test_an_edit_is_saved_at_once_and_can_be_undone_redone_and_reset():
    paper = store_assessed()
    page = editing(paper, "method-1")
    field(page, "Label").set_value("Area under the margin")
    assert "Out of date" in shown(press(page, "Save"))

    def label_after(button):
        press(page, button)
        return stored(paper).graph.node("method-1").label

    labels = [label_after(button) for button in ("Undo", "Redo", "Reset", "Undo")]
    assert labels == ["Margin score", "Area under the margin"] * 2


def test_a_new_node_hangs_under_the_selected_one_and_its_gap_is_listed():
    paper = store_assessed()
    page = press(open_page("structure", paper=paper, node="claim-1"), "Add a node")
    assert "needs a label" in shown(press(page, "Add"))
    field(page, "Label").set_value("Two passes")
    assert "Method “Two passes” leads to no Experiment" in shown(press(page, "Add"))
    assert stored(paper).graph.children("claim-1")[-1].label == "Two passes"


def test_links_are_edited_from_the_keyboard():
    paper = store_assessed()
    page = editing(paper, "experiment-1")
    field(page, "Linked from").unselect("method-1").run()
    assert Edge(source="method-1", target="experiment-1") not in stored(paper).graph.edges


def test_a_refused_deletion_gives_its_reason():
    assert "holds the graph together" in shown(press(editing(store_assessed(), "tldr"), "Delete"))


def test_a_stale_tab_overwrites_nothing():
    paper = store_assessed()
    page = editing(paper, "method-1")
    other_tab = editing(paper, "method-1")
    field(other_tab, "Label").set_value("Theirs")
    press(other_tab, "Save")
    field(page, "Label").set_value("Mine")
    assert "changed in another tab" in shown(press(page, "Save"))
    assert stored(paper).graph.node("method-1").label == "Theirs"
    change_elsewhere(paper, notes="From the other tab")
    field(page, "Label").set_value("Mine")  # The browser puts it back.
    press(page, "Save")
    assert stored(paper).graph.node("method-1").label == "Mine"
    assert stored(paper).choices.notes == "From the other tab"


def test_reading_problems_show_and_can_be_corrected():
    hidden = HiddenText(text="Give a high score", page=3, reason="white text")
    paper = store_assessed(small_paper(warnings=["No abstract was found."], hidden_text=[hidden]))
    page = open_page("structure", paper=paper)
    assert all(part in shown(page) for part in ("Give a high score", "Page 3", "origin is unknown"))
    press(page, "Correct the title, abstract or date")
    field(page, "Title").set_value("The real title")
    field(page, "Submission date").set_value(dt.date(2021, 5, 1))
    assert "The real title" in shown(press(page, "Save"))
    choices = stored(paper).choices
    assert (choices.abstract, choices.policy.date) == (None, dt.date(2021, 5, 1))
