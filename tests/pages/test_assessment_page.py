import re

import pytest

from graphmind.core.dossier.choices import ColleagueView
from graphmind.core.records.assessment import PriorityStatement, Suggestion
from graphmind.core.records.reviews import Review
from graphmind.core.store.reviews import add_reviews
from graphmind.core.store.workspace import Workspace, new_dossier
from graphmind.core.support.settings import LlmSettings, Settings, save_settings
from graphmind.core.workflows import review_text, rulings
from helpers.pages import field, open_page, press, shown, type_into
from helpers.records import (
    VERDICT,
    change_elsewhere,
    small_assessment,
    small_graph,
    small_neighbourhood,
    small_paper,
    store_assessed,
    stored,
)

pytestmark = pytest.mark.slow


ENDPOINT = "http://127.0.0.1:9/v1"


def assess_again(paper, **changes):
    dossier = stored(paper)
    run = small_assessment(dossier.paper, dossier.graph, dossier.found, **changes)
    Workspace().record(paper, run)


def test_many_claims_are_shown_a_page_at_a_time_and_keep_their_numbers():
    dossier = stored(paper := store_assessed())
    history, own = dossier.choices.graph_edits, len(dossier.graph.of_type("claim"))
    for number in range(own + 1, 16):
        history = history.then(history.now.add(dossier.extracted, "claim", f"Idea {number}"))
    change_elsewhere(paper, graph_edits=history)
    pages = [open_page("assessment", paper=paper, **{f"claims-{paper}": n}) for n in "12"]
    numbers = [list(map(int, re.findall(r'id="claim-(\d+)"', shown(page)))) for page in pages]
    assert numbers == [list(range(1, 13)), [13, 14, 15]]


@pytest.mark.parametrize(("subject", "is_shown"), [("this loss", True), ("no loss", False)])
def test_a_claim_that_refers_back_stands_below_the_sentence_before(subject, is_shown):
    before = "Pruning is thought to cost a network its accuracy on rare classes."
    claim = f"We show that {subject} is due to the margin score."
    paper = small_paper().but(abstract=f"{before} {claim}")
    graph = small_graph(paper)
    nodes = [n.but(quote=paper.quote(claim)) if n.type == "claim" else n for n in graph.nodes]
    text = shown(open_page("assessment", paper=store_assessed(paper, graph.but(nodes=nodes))))
    assert (before in text.partition(claim)[0]) == is_shown


def test_a_claim_that_is_its_own_priority_statement_is_shown_once():
    run = stored(paper := store_assessed()).assessment
    (finding,) = run.findings
    said = PriorityStatement(quote=finding.claim.quote, matches=finding.matches)
    Workspace().record(paper, run.but(findings=[finding.but(priority=[said])]))
    assert shown(open_page("assessment", paper=paper)).count(said.quote.text) == 1


def test_findings_come_before_the_verdict_with_its_track_record_and_factors():
    text = shown(open_page("assessment", paper=store_assessed()))
    parts = ["We drop bad examples", "the closest 2", "Likely not novel", "70 of 100", "A claim is"]
    assert sorted(parts, key=text.index) == parts
    assert "Uncalibrated" not in text


@pytest.mark.parametrize(
    ("change", "mark"),
    [({"probability": 0.52}, "Too close to call"), ({"basis": "stated"}, "uncalibrated")],
)
def test_a_weak_verdict_says_so(change, mark):
    assert mark in shown(
        open_page("assessment", paper=store_assessed(verdict=VERDICT.but(**change)))
    )


def test_a_statement_leads_to_its_node_and_its_work():
    paper = store_assessed()
    links = open_page("assessment", paper=paper).get("page_link")
    targets = {link.proto.label: (link.proto.page, link.proto.query_string) for link in links}
    assert targets["In the paper →"] == ("structure", f"paper={paper}&node=claim-1")
    assert targets["The earlier work →"] == ("related", f"paper={paper}&work=uncited")


def test_a_second_run_shows_before_and_after_and_the_first_is_kept():
    paper = store_assessed()
    assess_again(paper, overlap="none", verdict=VERDICT.but(label=1, probability=0.7))
    page = open_page("assessment", paper=paper)
    assert re.search(r"<td>Likely not novel .*30%.*<td>Likely novel .*70%", shown(page))
    assert "(2020)</td><td>Closest: “Dropping" in shown(page)
    assert "Likely novel" not in shown(field(page, "Run").set_value(0).run())


def test_evidence_only_hides_the_verdict_and_conclusion_of_every_run():
    paper = store_assessed()
    assess_again(paper)
    page = press(open_page("assessment", paper=paper), "Confidentiality")
    field(page, "What GraphMind gives").set_value(True)
    latest = shown(press(page, "Save"))
    for text in (latest, shown(field(page, "Run").set_value(0).run()), shown(open_page("papers"))):
        assert not any(part in text for part in ("Likely", "30%", "So it is old", "A claim is"))
    assert "It was done before" in latest


def test_the_language_model_runs_only_once_the_paper_may_be_sent(started):
    save_settings(Settings(llm=LlmSettings(base_url=ENDPOINT)))
    paper = store_assessed()
    page = field(open_page("assessment", paper=paper), "Engine").set_value("llm").run()
    assert next(button for button in page.button if button.label == "Assess again").disabled
    press(page, "Review what may be sent")
    field(page, "The paper").check()
    press(press(page, "Save"), "Assess again")
    assert stored(paper).choices.policy.sharing.llm_endpoint == ENDPOINT
    assert started == [(paper, "llm")]


def test_a_verdict_leaves_the_notes_that_another_tab_has_saved():
    paper = store_assessed()
    page = open_page("assessment", paper=paper)
    change_elsewhere(paper, notes="Check the baselines")
    field(page, "Your verdict").set_value("novel").run()
    choices = stored(paper).choices
    assert (choices.own_verdict, choices.notes) == ("novel", "Check the baselines")


def test_a_colleagues_section_is_rendered_and_loads_nothing():
    paper = store_assessed()
    section = (
        "**Old** <img src=//example.invalid/x> ![i](http://example.invalid/y) [a](javascript:b)"
    )
    change_elsewhere(paper, colleagues=[ColleagueView(novelty_section=section)])
    text = shown(open_page("assessment", paper=paper)).partition("from the bundle")[2]
    assert "<strong>Old</strong> &lt;img" in text
    assert "<img" not in text
    assert 'href="javascript' not in text


def test_a_ruling_with_its_evidence_and_reason_becomes_the_novelty_section():
    paper = store_assessed()
    page = press(open_page("assessment", paper=paper), "Use as evidence")
    type_into(page, "Your reason", choice="already_done", text="The same score")
    page = open_page("assessment", paper=paper)
    written = review_text.novelty_section(stored(paper)).text
    assert "already been done in “Dropping mislabelled points” (2020)" in written
    assert "The same score." in written
    assert "compare" not in written
    field(page, "Should be compared with").check().run()
    assert "Please compare with “Dropping" in review_text.novelty_section(stored(paper)).text
    for page_name in ("assessment", "structure"):
        text = shown(open_page(page_name, paper=paper, node="claim-1"))
        assert "You: Already done" in text
        assert "Anticipated" not in text


def test_the_works_to_read_follow_the_claims_and_can_be_pinned_dismissed_and_restored():
    paper = store_assessed()
    other = stored(paper).neighbourhood.find("other").but(treatment="not_cited")
    first = Suggestion(candidate=other, claims=["claim-1"], reason="Both deal with noise.")
    Workspace().record(paper, stored(paper).assessment.but(read_first=[first]))
    page = press(open_page("assessment", paper=paper), "Pin")
    parts = ["Claim by claim", "Read these first", "Both deal with noise."]
    assert sorted(parts, key=shown(page).index) == parts
    assert "Learning with noise" in shown(open_page("papers"))
    assert "Both deal with noise." not in shown(press(page, "Dismiss"))
    assert "Pinned" in shown(press(page, "Restore"))


def test_a_failed_run_shows_its_cause_above_the_last_result():
    paper = store_assessed()
    Workspace().record(paper, error="The server refused the key.")
    text = shown(open_page("assessment", paper=paper))
    assert "The server refused the key." in text
    assert "Likely not novel" in text


def test_an_unreadable_file_leads_to_another_try(started):
    dossier = new_dossier(b"", "empty.pdf", error="empty.pdf is empty.")
    Workspace().add(dossier, b"")
    page = open_page("assessment", paper=dossier.id)
    assert "could not be read" in shown(page)
    assert "Your review" not in shown(page)
    press(page, "Try again")
    assert started == [(dossier.id, "local")]


def test_assessment_follows_papers_in_the_bar_and_the_chair_has_reviews():
    links = open_page("assessment", paper=store_assessed()).get("page_link")
    bar = [(link.proto.label, link.proto.page) for link in links]
    assert bar[:2] == [("Papers", "papers"), ("Assessment", "assessment")]
    assert ("Reviews", "compare") in bar


def test_the_verdict_is_on_no_list_of_papers():
    paper = store_assessed()
    add_reviews(Workspace(), paper, [Review(reviewer="R1", text="The idea is not novel at all.")])
    for page in (open_page("papers"), open_page("compare", view="All papers")):
        assert "1 paper" in shown(page)
        assert "Likely not novel" not in shown(page)


@pytest.mark.parametrize(("treatment", "offered"), [("mentioned", True), ("compared", False)])
def test_no_comparison_is_asked_for_with_a_work_that_is_compared_with(treatment, offered):
    found = small_neighbourhood()
    found = found.but(references=[check.but(treatment=treatment) for check in found.references])
    paper = store_assessed(found=found)
    rulings.pin(paper, stored(paper).neighbourhood.find("cited"))
    labels = [box.label for box in open_page("assessment", paper=paper).checkbox]
    assert ("Should be compared with" in labels) == offered


@pytest.mark.parametrize(
    ("searched", "said"), [(True, "No close passage was found"), (False, "has not been checked")]
)
def test_a_priority_statement_without_a_passage_says_whether_it_was_searched(searched, said):
    found = small_neighbourhood()
    paper = store_assessed(found=found if searched else found.but(searches=()))
    run = stored(paper).assessment
    (finding,) = run.findings
    finding = finding.but(priority=[PriorityStatement(quote=finding.claim.quote)])
    Workspace().record(paper, run.but(findings=[finding]))
    assert said in shown(open_page("assessment", paper=paper))
