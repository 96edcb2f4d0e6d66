import json

import pytest

from graphmind.core.dossier.saved_rulings import SavedRulings
from graphmind.core.library import Library
from graphmind.core.records.neighbours import Search, SetAside, Work
from graphmind.core.records.paper import Paper, Reference
from helpers.pages import field, open_page, press, shown
from helpers.records import change_elsewhere, small_neighbourhood, store_assessed, stored

pytestmark = pytest.mark.slow


def titles(paper):
    return [neighbour.work.title for neighbour in stored(paper).neighbourhood.neighbours]


def look_up(paper, text):
    page = press(open_page("related", paper=paper), "Add a work")
    field(page, "Title, DOI").set_value(text)
    return press(page, "Find and add")


def test_a_work_shows_its_citing_sentences_or_its_matching_passages():
    paper = store_assessed()
    assert "We follow the forgetting" in shown(open_page("related", paper=paper, work="cited"))
    text = shown(open_page("related", paper=paper, work="uncited"))
    assert all(part in text for part in ("Not cited", "Matching passages", "Anticipated"))


def test_flip_exclude_and_restore():
    paper = store_assessed()
    page = press(open_page("related", paper=paper, work="cited"), "Flip to contrasting")
    assert stored(paper).neighbourhood.find("cited").group == "contrasting"
    press(page, "Dismiss")
    assert "Forgetting events" not in titles(paper)
    press(open_page("related", paper=paper), "Restore")
    assert "Forgetting events" in titles(paper)


def test_k_is_saved():
    paper = store_assessed()
    field(open_page("related", paper=paper), "Works in each group").set_value(9).run()
    assert stored(paper).choices.neighbour_edits.now.k == 9


def test_a_work_is_added_by_hand():
    paper = store_assessed()
    page = press(open_page("related", paper=paper), "Add a work")
    page.text_input(key="work-title").set_value("An old thesis")
    page.text_input(key="work-url").set_value("javascript:alert(1)")
    assert "javascript:" not in shown(press(page, "Add"))
    assert "An old thesis" in titles(paper)


def test_part_of_a_title_brings_suggestions_but_never_the_paper_itself():
    Library.default().add(
        [
            Work(id="a", title="Coresets for pruning large collections", year=2019),
            Work(id="own", title="Pruning noisy data", year=2023, authors=["Ada Quill"]),
        ]
    )
    paper = store_assessed()
    page = look_up(paper, "pruning")
    assert [button.key for button in page.button if button.key in ("add-a", "add-own")] == ["add-a"]
    page.button(key="add-a").click().run()
    assert "Coresets for pruning large collections" in titles(paper)
    assert "a version of this very paper" in shown(look_up(paper, "Pruning noisy data"))
    assert "was not found" in shown(look_up(paper, "zebras"))


@pytest.mark.parametrize(
    ("state", "words"),
    [("failed", "the search failed"), ("not_searched", "not searched"), ("searched", "nothing")],
)
def test_the_three_ways_to_have_no_results_differ(state, words):
    found = small_neighbourhood().but(searches=[Search(source="Library", state=state)])
    assert words in shown(open_page("related", paper=store_assessed(found=found)))


def test_the_table_and_the_references():
    page = open_page("related", paper=store_assessed())
    table = field(page, "View").set_value("Table").run().dataframe[0].value
    assert sorted(table["Treatment"]) == ["Not cited", "Not cited", "Only mentioned"]
    references = field(page, "View").set_value("References").run().dataframe[0].value
    assert list(references["State"]) == ["Found"]


def test_adding_a_work_that_is_there_changes_nothing():
    paper = store_assessed()
    assert "already here, under Supporting" in shown(look_up(paper, "forgetting events"))
    assert stored(paper).revision == 0


def test_a_later_work_is_marked_until_its_year_is_corrected_and_can_be_removed():
    paper = store_assessed()
    page = press(open_page("related", paper=paper), "Add a work")
    page.text_input(key="work-title").set_value("A sequel")
    field(page, "Year").set_value(2025)
    assert "counts in no finding" in shown(press(page, "Add"))
    field(page, "Year").set_value(2015)
    field(page, "Title").set_value("A prequel")
    press(page, "Save")
    [added] = [n for n in stored(paper).neighbourhood.neighbours if n.added]
    assert (added.work.title, added.timing) == ("A prequel", "earlier")
    assert "Removed “A prequel”" in shown(press(page, "Remove"))
    assert stored(paper).state == "Assessed"


def test_the_claims_view_joins_works_to_claims_and_only_to_works_that_they_cite():
    paper = store_assessed()
    dossier = stored(paper)
    uncited, cited, other = (
        dossier.neighbourhood.find(id_) for id_ in ("uncited", "cited", "other")
    )
    change_elsewhere(paper, rulings=SavedRulings().add_to("pinned", cited).add_to("pinned", other))
    references = [Reference(id="1", title="Forgetting Events"), Reference(id="2", title="Learning")]
    Library.default().set_full_text(uncited.work, Paper(title="", references=references))

    def links():
        page = open_page("related", paper=paper, view="Claims")
        (canvas,) = (c for c in page.get("bidi_component") if c.key == "claims-canvas")
        return {edge["id"] for edge in json.loads(canvas.proto.json)["edges"]}

    assert links() == {"claim-1>uncited", "uncited>cited"}
    history = dossier.choices.graph_edits
    reworded = history.now.change(dossier.extracted, "claim-1", "claim", "Other words", "")
    change_elsewhere(paper, graph_edits=history.then(reworded))
    assert links() == set()


def test_a_published_twin_is_named_only_on_request(started):
    found = small_neighbourhood().but(set_aside=SetAside(marks=["x"], published_twin=True))
    page = open_page("related", paper=(paper := store_assessed(found=found)))
    assert "A published paper has nearly this abstract" in shown(page)
    assert "Show it" not in [button.label for button in press(page, "Show it").button]
    assert stored(paper).choices.policy.show_published_twin
    assert started == [(paper, "local")]
