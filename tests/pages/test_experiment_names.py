import pytest

from graphmind.core.store.workspace import Workspace
from helpers.assessed import assessed, reference
from helpers.pages import field, open_page, press, shown
from helpers.records import AWKWARD, store_assessed, stored

pytestmark = pytest.mark.slow


@pytest.fixture
def dossier():
    Workspace().add(assessed(), b"# Thimble")
    return assessed()


def open_node(dossier, **params):
    [node] = dossier.graph.of_type("experiment")
    return open_page("structure", paper=dossier.id, node=node.id, **params)


def work(dossier, word):
    candidates = stored(dossier.id).neighbourhood.candidates
    return next(c for c in candidates if c.reference_id == reference(word).id)


def links(page):
    found = (link.proto for link in page.get("page_link"))
    return {link.label.replace("\\", ""): link.query_string for link in found}


def test_a_name_leads_to_its_place_and_its_work(dossier):
    page = field(open_node(dossier), "Baselines").set_value("HKE").run()
    assert "table=1" in links(page)["Table 1"]
    assert "work=" in links(page)["“Evicting keys by their weight” (2023)"]
    assert [expander.label for expander in page.expander] == ["Table 1"]


def test_a_correction_changes_the_treatment_and_can_be_undone(dossier):
    page = press(open_node(dossier, entry="SnapCut"), "Correct")
    assert field(page, "Reference").value == reference("SnapCut").id
    field(page, "Kind").set_value("backbones")
    page = press(page, "Save")
    assert "Corrected by you" in shown(page)
    assert work(dossier, "SnapCut").treatment == "uses"
    press(page, "Undo correction")
    assert work(dossier, "SnapCut").treatment == "compared"


def test_an_added_name_stays_text(dossier):
    page = press(open_node(dossier), "Add a name")
    field(page, "Name").set_value(AWKWARD[:60])
    page = press(page, "Add")
    assert "<b>bold" not in shown(page)
    assert stored(dossier.id).experiments.baselines[-1].name == AWKWARD[:60].strip()


def test_a_paper_of_an_earlier_release_asks_for_a_new_run():
    page = open_page("structure", paper=store_assessed(), node="experiment-1")
    assert "Assess the paper again" in shown(page)


def test_a_treatment_is_corrected_on_the_work_and_shows_in_the_references(dossier):
    chosen = {"paper": dossier.id, "work": work(dossier, "Merging").work.id}
    page = field(open_page("related", **chosen), "How the paper").set_value("compared").run()
    assert "corrected by you" in field(page, "How the paper").label
    rows = open_page("related", paper=dossier.id, view="References").dataframe[0].value
    treated = dict(zip(rows["Reference"], rows["Treatment"], strict=True))
    assert treated[reference("Merging").title] == "Compared with"
    assert treated[reference("LongTales").title] == "Used"
    assert field(press(page, "Undo correction"), "How the paper").value != "compared"
