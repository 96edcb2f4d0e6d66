import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.dossier.neighbour_edits import NeighbourEdits
from graphmind.core.dossier.reading_list import closest
from graphmind.core.engines.reasons import own_words
from graphmind.core.export.json_report import report_json
from graphmind.core.models.embeddings import SentenceEmbedder, topic_vectors
from graphmind.core.pipeline.reading_list.phrases import shared_phrases
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Citation, Paper, Reference, Section
from helpers.fakes import FakeEngine, FakeSource

ROUTING = "We route each token to two sparse experts with a learned gate."
CLOSEST = "Closest to ours, Ox et al. [1] hash each token to one expert."
PAPER = Paper(
    title="Sparse routing of tokens to experts",
    abstract=f"Large language models are costly. {ROUTING}",
    date=dt.date(2024, 5, 1),
    references=[
        Reference(
            id="1",
            title="Hashing tokens to sparse experts",
            year=2021,
            citations=[Citation(sentence=CLOSEST, marker="[1]")],
        ),
        Reference(id="2", title="A library for plotting", year=2010),
    ],
)
RIVAL = Work(
    id="rival",
    title="Balanced gates for sparse experts",
    abstract="Dense layers waste work. We train a learned gate that spreads tokens over experts.",
    year=2022,
)


class QuickEmbedder:
    id = "topics"
    embed = staticmethod(topic_vectors)


def read_first(works=(RIVAL,), paper=PAPER, **edits):
    pipeline = Pipeline(FakeEngine(), [FakeSource(list(works))], embedder=QuickEmbedder())
    report = pipeline.run(paper, neighbour_edits=NeighbourEdits(**edits))
    return {work["title"]: work for work in report_json(report)["assessment"]["read_first"]}


def test_the_search_and_the_bibliography_share_one_list():
    listed = read_first()
    rival, cited = listed.pop(RIVAL.title), listed.pop("Hashing tokens to sparse experts")
    assert not listed
    assert set(rival) == {
        *("id", "title", "year", "url", "cited", "timing", "treatment", "claims", "reason")
    }
    assert (rival["treatment"], rival["claims"]) == ("not_cited", ["claim"])
    assert "“We train a learned gate that spreads tokens over experts.”" in rival["reason"]
    assert cited["treatment"] == "discussed"
    assert CLOSEST in cited["reason"]


def test_a_work_beside_which_the_authors_place_their_own_is_not_only_mentioned():
    listed = "Routing tokens to sparse experts has been studied [1]."
    text = f"{listed} In contrast to this work, we learn the gate of each expert."
    citations = [Citation(sentence=listed, marker="[1]", section="Related Work")]
    paper = PAPER.but(references=[PAPER.references[0].but(citations=citations)])
    for said, treatment in ((listed, "mentioned"), (text, "discussed")):
        own = paper.but(sections=[Section(heading="Related Work", text=said)])
        report = Pipeline(FakeEngine(), embedder=QuickEmbedder(), reader=None).run(own)
        assert report.neighbourhood.references[0].treatment == treatment


def test_a_contrasting_work_is_not_only_mentioned(monkeypatch):
    said = "Routing tokens to sparse experts has been studied [1]."
    citations = [Citation(sentence=said, marker="[1]", section="Related Work")]
    paper = PAPER.but(
        references=[PAPER.references[0].but(citations=citations)],
        sections=[Section(heading="Related Work", text=said)],
    )
    monkeypatch.setattr(FakeEngine, "classify_citations", lambda *_: ["contrasting"])
    report = Pipeline(FakeEngine(), embedder=QuickEmbedder(), reader=None).run(paper)
    assert report.neighbourhood.references[0].treatment == "discussed"


def test_an_abstract_alone_has_no_treatment():
    [rival] = read_first(paper=PAPER.but(references=())).values()
    assert (rival["cited"], rival["treatment"]) == (None, None)


def test_at_most_ten_are_listed_in_the_order_of_the_search():
    works = [RIVAL.but(id=str(n), title=f"{RIVAL.title} {'I' * n}") for n in range(1, 15)]
    listed = list(read_first(works, PAPER.but(references=())).values())
    assert (len(listed), listed[0]["id"]) == (10, "1")


def test_an_excluded_work_is_not_listed():
    assert RIVAL.title not in read_first(excluded=[RIVAL])


@pytest.mark.parametrize(
    "other",
    [
        RIVAL.but(id="later", title="Later gates for sparse experts", year=2025),
        Work(id="itself", title=PAPER.title.upper(), abstract=PAPER.abstract, year=2024),
    ],
)
def test_later_work_and_the_paper_itself_leave_no_trace(other):
    assert read_first([other, RIVAL]) == read_first()


@pytest.mark.parametrize("excluded", [False, True])
def test_a_use_of_the_methods_name_in_another_subject_stays_behind_more(excluded):
    crowd = [RIVAL.but(id=str(n), title=f"{RIVAL.title} {'I' * n}") for n in range(1, 11)]
    vision = Work(id="vision", title="Top-Two Gating for Counting Birds in Photographs", year=2020)

    class ByName(FakeSource):
        def about(self, statement, query, limit):
            return [] if query.title else [vision]

    paper = PAPER.but(abstract=f"{PAPER.abstract} It is top-two gating.", references=())
    pipeline = Pipeline(FakeEngine(), [ByName(crowd)], embedder=QuickEmbedder())
    edits = NeighbourEdits(excluded=[vision] * excluded)
    run = pipeline.run(paper, neighbour_edits=edits).assessment
    assert vision not in [suggestion.candidate.work for suggestion in run.read_first]
    uses = [(s.candidate.work.id, s.claims) for s in run.read_next if "“top-two" in s.reason]
    assert uses == [("vision", ("claim",))] * (not excluded)


def test_a_reason_is_a_contribution_and_no_remark_on_one():
    point = "In this work, we propose a gate that sheds a full expert's queue to idle neighbours."
    remark = "Both mechanisms keep tokens away from sparse experts that are already crowded."
    work = RIVAL.but(abstract=f"Large models are costly to serve. {point} {remark}")
    assert own_words(work, ROUTING) == f"Its abstract says: “{point}”"


def test_a_reason_says_more_than_the_title_above_it():
    telling = "Each gate keeps a running count of its queue, and sheds overflow to idle neighbours."
    work = RIVAL.but(abstract=f"We propose balanced gates for sparse experts. {telling}")
    assert own_words(work, ROUTING) == f"Its abstract says: “{telling}”"


def test_shared_phrases_are_the_subject_and_not_the_stock_wording():
    ours = "We propose a novel method for KV cache eviction. Extensive experiments show gains."
    theirs = "Extensive experiments show that KV cache eviction hurts. We propose a novel method."
    assert shared_phrases(ours, theirs) == ["KV cache eviction"]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("We model time-series-as-video.", "A video of a series of events in time."),
        ("We use reinforcement learning.", "Reinforcement learning is hard."),
        ("We study sparse rewards.", "Feedback is sparse. Rewards help."),
    ],
)
def test_scattered_words_and_the_name_of_a_field_are_no_common_ground(ours, theirs):
    assert shared_phrases(ours, theirs) == []


def test_a_work_off_topic_goes_behind_more():
    vision = Work(
        id="far", title="Sparse gates for bird song", abstract="We count birds.", year=2020
    )
    pipeline = Pipeline(FakeEngine(), [FakeSource([vision, RIVAL])], embedder=QuickEmbedder())
    assessment = pipeline.run(PAPER).assessment
    assert [s.candidate.work.id for s in assessment.read_first if not s.candidate.cited] == [
        "rival"
    ]
    assert "far" in [suggestion.candidate.work.id for suggestion in assessment.read_next]


@given(st.integers(0, 12), st.integers(0, 12))
def test_cited_and_uncited_works_share_the_list_and_fill_in_for_each_other(cited, uncited):
    works = [Candidate(work=RIVAL, cited=n < cited, relevance=n) for n in range(cited + uncited)]
    kinds = [candidate.cited for candidate in closest(works)]
    assert kinds == sorted(kinds, reverse=True)
    assert len(kinds) == min(10, cited + uncited)
    assert kinds.count(True) >= min(5, cited)
    assert kinds.count(False) >= min(5, uncited)


def test_a_failed_ranking_model_leaves_the_searchs_order_and_says_so(monkeypatch, tmp_path):
    monkeypatch.setenv("GRAPHMIND_RANKING_MODEL", str(tmp_path / "absent"))
    pipeline = Pipeline(FakeEngine(), [FakeSource([RIVAL])], embedder=QuickEmbedder())
    assessment = pipeline.run(PAPER).assessment
    assert RIVAL in [suggestion.candidate.work for suggestion in assessment.read_first]
    assert "Set GRAPHMIND_RANKING_MODEL" in assessment.coverage[-1]


@pytest.mark.slow
def test_the_transformer_puts_the_closer_work_first_and_reads_each_work_once(monkeypatch):
    monkeypatch.delenv("GRAPHMIND_RANKING_MODEL")
    general = Work(
        id="general",
        title="Pruning large language models",
        abstract="We remove weights of large language models to make them sparse and less costly.",
        year=2022,
    )

    def order():
        pipeline = Pipeline(FakeEngine(), [FakeSource([general, RIVAL])], embedder=QuickEmbedder())
        found = pipeline.run(PAPER).neighbourhood
        return [found.find(id_).rank for id_ in ("rival", "general")]

    assert order() == [0, 1]
    monkeypatch.setattr(SentenceEmbedder, "load", lambda _: pytest.fail("The model was loaded"))
    assert order() == [0, 1]


def test_a_priority_statement_gets_its_own_search_under_a_claim():
    said = "We are the first to train a gate that spreads tokens over experts."
    paper = PAPER.but(sections=[Section(heading="Introduction", text=said)])

    class ByStatement(FakeSource):
        def about(self, statement, query, limit):
            return [RIVAL] if statement == said else []

    report = Pipeline(FakeEngine(), [ByStatement([])], embedder=QuickEmbedder()).run(paper)
    (statement,) = report_json(report)["assessment"]["findings"][0]["priority_statements"]
    assert (statement["quote"], statement["matches"][0]["id"]) == (said, "rival")
