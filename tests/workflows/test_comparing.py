from types import SimpleNamespace

import pytest

from graphmind.core import reading
from graphmind.core.library import Library
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.neighbours import Work
from graphmind.core.records.policy import Sharing
from graphmind.core.support.errors import BadInput, NotPermitted
from graphmind.core.workflows import comparing, papers
from helpers.earlier_paper import METHOD, PROBLEM, RESULT, RIVAL, TITLE, earlier_pdf
from helpers.fakes import FakeEngine
from helpers.records import TERMS, small_graph, small_paper, store_assessed
from helpers.server import serve

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def text():
    return reading.read_bytes(earlier_pdf(), "earlier.pdf")


@pytest.fixture
def dossier():
    return papers.get(store_assessed())


def view_of(dossier):
    return comparing.side_by_side(dossier, "uncited")


def test_a_full_text_is_aligned_by_aspect_with_section_and_page(dossier, text):
    assert not view_of(dossier).text.sections
    comparing.keep_full_text(view_of(dossier).candidate.work, text)
    view = view_of(dossier)
    [method] = [pair for pair in view.aligned("method") if pair.earlier.sentence == METHOD]
    assert (method.own.section, method.earlier.place) == ("Abstract", "Method, page 2")
    assert method.shared == ("prune",)
    assert view.aligned("result")[0].earlier.sentence == RESULT
    assert view.aligned("result")[0].own is None
    near = [pair.earlier.sentence for pair in view.closest_to(dossier.graph.node("claim-1"))]
    assert near[0] == METHOD
    assert not {RIVAL, PROBLEM} & set(near)
    assert view.text.references[0].title == "Forgetting events"


def test_a_body_passage_becomes_checked_evidence_and_goes_with_its_full_text(text):
    library, paper = Library.default(), small_paper()
    library.add([work := Work(id="w", title=TITLE, abstract="We drop bad examples.", year=2020)])
    engine = FakeEngine()
    engine.extract_graph = small_graph
    pipeline = Pipeline(
        engine, [library], TERMS, embedder=SimpleNamespace(id="topics", embed=topic_vectors)
    )

    def match():
        found = pipeline.run(paper).assessment.findings[0].matches
        return next(m for m in found if m.candidate.work.id == "w")

    assert match().place == "Abstract"
    comparing.keep_full_text(work, text)
    assert (match().sentence, match().place, match().verified) == (METHOD, "Method, page 2", True)
    engine.judge_overlap = lambda _, findings: [
        f.but(matches=[m.but(sentence="Invented.") for m in f.matches]) for f in findings
    ]
    assert not match().verified
    del engine.judge_overlap
    comparing.remove_full_text(work)
    assert match().place == "Abstract"


def test_another_paper_is_noticed(dossier, text):
    assert comparing.is_text_of(view_of(dossier).candidate.work, text)
    assert not comparing.is_text_of(dossier.neighbourhood.find("other").work, text)


def test_the_paper_under_review_does_not_enter_the_library_by_mistake(text):
    dossier = papers.get(store_assessed(text))
    with pytest.raises(BadInput, match="is the paper under review"):
        comparing.read_full_text(dossier, "mine.pdf", earlier_pdf())


def test_an_open_copy_is_fetched_only_with_consent_and_is_logged(dossier):
    with serve(lambda request: earlier_pdf() if request.query else "<html>Log in</html>") as host:
        work = Work(id="w", title=TITLE, pdf_url=f"{host.url}/pdf?id=7")
        with pytest.raises(NotPermitted):
            comparing.fetch_full_text(dossier, work)
        assert host.requests == []
        papers.choose(dossier, policy=TERMS.but(sharing=Sharing(queries=True)))
        assert comparing.fetch_full_text(dossier, work).title == TITLE
        assert [(r.destination, r.content) for r in papers.requests(dossier.id)] == [
            (host.url, "/pdf id=7")
        ]
        with pytest.raises(BadInput, match="did not hand out the PDF"):
            comparing.fetch_full_text(dossier, work.but(pdf_url=f"{host.url}/pdf"))


def test_any_library_work_opens_but_a_version_of_the_paper(dossier):
    own = Work(id="own", title=dossier.paper.title, authors=["The Author"], year=2023)
    Library.default().add([own, Work(id="new", title="Later work", year=2025)])
    assert comparing.side_by_side(dossier, "new").candidate.timing == "later"
    with pytest.raises(NotPermitted):
        comparing.side_by_side(dossier, "own")
    with pytest.raises(BadInput):
        comparing.side_by_side(dossier, "absent")
