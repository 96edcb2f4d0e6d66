import datetime as dt

import pytest

from graphmind.core.export import FORMATS
from graphmind.core.library import Library
from graphmind.core.records.assessment import Passage
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput
from graphmind.core.workflows import adding, exporting, papers, review_text, rulings, searching
from helpers.benchmark import spare_the_transformer
from helpers.records import rule, small_assessment, small_graph, store_assessed

RIVAL = Work(
    id="rival",
    title="Ranking examples by their margin",
    abstract="Data is noisy. We remove noisy examples by their margin before training starts.",
    date=dt.date(2021, 3, 1),
)
PASSAGE = Passage(
    candidate=Candidate(work=RIVAL, treatment="not_cited"),
    sentence="We remove noisy examples by their margin before training starts.",
)


@pytest.fixture
def paper():
    return store_assessed()


@pytest.fixture
def claim(paper):
    return papers.get(paper).graph.node("claim-1")


def exported(paper, name):
    return exporting.export(paper, next(kind for kind in FORMATS if kind.name == name))


def test_rulings_outlast_a_run_that_finds_other_claims_and_works(paper, claim):
    rulings.attach(paper, claim, PASSAGE)
    before = rule(paper, claim, "already_done")
    assert not before.out_of_date
    run = small_assessment(before.paper, small_graph(before.paper), before.found).but(findings=())
    graph = before.graph.but(nodes=[n for n in before.graph.nodes if n != claim], edges=())
    Workspace().record(paper, run, extracted=graph)

    after = papers.get(paper)
    assert review_text.novelty_section(after) == review_text.novelty_section(before)
    assert [s.candidate.work for s in after.read_first(after.assessment)] == [RIVAL]


def test_the_list_of_papers_shows_the_overlooked_work_and_the_progress(paper, claim):
    rulings.attach(paper, claim, PASSAGE)
    rule(paper, claim, "incremental")
    [row] = papers.overviews()
    assert (row.overlooked.work.title, row.claims_ruled, row.claims) == (RIVAL.title, 1, 1)


def test_doing_each_thing_twice_is_doing_it_once(paper, claim):
    rulings.pin(paper, PASSAGE.candidate)
    once = rulings.attach(paper, claim, PASSAGE).choices
    rulings.pin(paper, PASSAGE.candidate)
    assert rulings.attach(paper, claim, PASSAGE).choices == once


def test_words_that_the_work_does_not_hold_are_no_evidence(paper, claim):
    with pytest.raises(BadInput, match="not found in “Ranking"):
        rulings.attach(paper, claim, PASSAGE.but(sentence="We invented everything."))


def test_a_dismissed_work_leaves_evidence_and_findings_until_it_is_restored(paper, claim):
    before = rulings.attach(paper, claim, PASSAGE)
    found = before.assessment.findings[0].matches[0].candidate.work
    rulings.dismiss(paper, RIVAL)
    dossier = rulings.dismiss(paper, found)
    ruling, finding = dossier.claim(claim.id)
    assert (ruling.evidence, dossier.rulings.pinned, finding.matches) == ((), (), ())
    assert finding.overlap == "none"
    rulings.restore(paper, found)
    assert rulings.restore(paper, RIVAL).claim(claim.id) == before.claim(claim.id)


def test_a_finding_does_not_stand_over_words_that_were_not_compared(paper, claim):
    dossier = papers.get(paper)
    history = dossier.choices.graph_edits
    edits = history.now.change(dossier.extracted, claim.id, "claim", "My own wording", "")
    assert papers.choose(dossier, graph_edits=history.then(edits)).claim(claim.id)[1] is None
    report = exported(paper, "Markdown").decode()
    assert "### Not compared: My own wording (edited)" in report
    assert "In the reviewer's words: My own wording" in report


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Markdown", "### Ruled already done: Pruning helps"),
        ("HTML", "Ruled already done: Pruning helps"),
        ("GraphML", "already_done"),
        ("BibTeX", RIVAL.title),
    ],
)
@pytest.mark.slow
def test_rulings_travel_in_exports(paper, claim, name, told):
    rulings.attach(paper, claim, PASSAGE)
    rule(paper, claim, "already_done")
    assert told in exported(paper, name).decode()


def test_a_colleagues_rulings_arrive_as_theirs(paper, claim):
    mine = rule(paper, claim, "already_done")
    imported = papers.get(adding.add_bundle(exported(paper, "Bundle")).id)
    [theirs] = imported.choices.colleagues
    assert theirs.rulings == mine.choices.rulings
    assert "already been done" in theirs.novelty_section
    assert review_text.novelty_section(imported).text == ""


def test_a_search_gives_earlier_work_only_and_one_click_attaches_it(paper, claim, monkeypatch):
    spare_the_transformer(monkeypatch)
    later = RIVAL.but(id="later", title="Margins, again", date=dt.date(2025, 1, 1))
    itself = Work(id="itself", title="Pruning noisy data", authors=["The Author"], year=2023)
    Library.default().add([RIVAL, later, itself])
    for text in ("remove examples by margin", "Pruning noisy data", "Margins, again"):
        results = searching.search(papers.get(paper), text)
        assert [candidate.work.id for candidate in results.candidates] == ["rival"]
    dossier = rulings.attach_work(paper, claim, results.candidates[0], RIVAL.title)
    [passage] = dossier.rulings.on(claim).evidence
    assert (passage.sentence, passage.candidate.cited) == (PASSAGE.sentence, False)


def test_the_attached_sentence_is_the_one_that_was_searched_for(paper, claim, monkeypatch):
    spare_the_transformer(monkeypatch)
    wanted = "We also distil the ensemble into a small student network."
    candidate = PASSAGE.candidate.but(work=RIVAL.but(abstract=f"{RIVAL.abstract} {wanted}"))
    dossier = rulings.attach_work(paper, claim, candidate, "distil a student")
    assert [passage.sentence for passage in dossier.rulings.on(claim).evidence] == [wanted]
    assert dossier.read_first(None)[0].reason == f"Your evidence: “{wanted}”"


def test_a_search_without_a_library_says_so_and_still_finds_a_reference(paper):
    results = searching.search(papers.get(paper), "forgetting")
    assert [candidate.work.title for candidate in results.candidates] == ["Forgetting events"]
    assert "The library is empty" in results.problems[0]
