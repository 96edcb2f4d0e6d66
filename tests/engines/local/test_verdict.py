import datetime as dt
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphmind.core import example, reading
from graphmind.core.engines.local import LocalEngine
from graphmind.core.engines.local.verdict import decide
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.assessment import Evidence
from graphmind.core.records.neighbours import Candidate, Neighbourhood, Work
from graphmind.core.records.paper import Paper, Section
from graphmind.core.records.policy import Policy
from graphmind.core.records.verdict import novel_share
from helpers.fakes import FakeSource

pytestmark = pytest.mark.slow


PAPER = reading.read_path(example.PAPER).but(date=example.SUBMITTED)
TWIN = Work(id="twin", title="An Older Paper by Others", abstract=PAPER.abstract, year=2019)
ROUTING = reading.from_abstract(
    "Sparse Routing for Translation",
    "Large translation models are costly to run, because every token passes through every layer. "
    "We propose a sparse router that sends each token to two of many small expert networks, chosen "
    "by a learned gate. A load-balancing loss keeps all experts in use. On three translation "
    "benchmarks the router halves the cost of inference with no loss in quality.",
).but(date=dt.date(2024, 5, 1))
PARAPHRASE = Work(
    id="paraphrase",
    title="Gated Experts Make Translation Cheap",
    abstract="Running big translation systems is expensive, as all tokens go through all layers. "
    "This paper introduces sparse routing, in which a trained gate assigns every token to just two "
    "among many small experts, and a balancing loss ensures that each expert is used. Across three "
    "machine translation benchmarks, inference cost drops by half while quality is unchanged.",
    year=2023,
    venue="icml",
)


@pytest.fixture(scope="module")
def works():
    return [
        Work.model_validate_json(line)
        for line in example.PAPER.with_name("earlier_work.jsonl")
        .read_text(encoding="utf-8")
        .splitlines()
    ]


def assess(paper, *sources, policy=Policy()):
    return Pipeline(LocalEngine(), sources, policy).run(paper).assessment


@pytest.mark.parametrize(("paper", "twin"), [(PAPER, TWIN), (ROUTING, PARAPHRASE)])
def test_an_earlier_paper_that_says_the_same_gives_label_0_and_is_named(works, paper, twin):
    assessment = assess(paper, FakeSource([twin, *works]))
    assert (assessment.verdict.label, assessment.verdict.basis) == (0, "rule")
    assert twin.title in assessment.rationale.conclusion


def test_the_papers_own_presence_in_the_library_changes_nothing(works):
    itself = Work(id="itself", title=PAPER.title, abstract=PAPER.abstract, year=2023)
    assert (
        assess(PAPER, FakeSource([itself, *works])).verdict
        == assess(PAPER, FakeSource(works)).verdict
    )


def test_padding_and_a_link_to_code_hardly_move_the_probability(works):
    filler = Section(
        heading="Further discussion", text="It is worth noting the many details. " * 900
    )
    padded = PAPER.but(
        abstract=f"{PAPER.abstract} Code is available at https://example.org/code.",
        sections=[*PAPER.sections, filler, *PAPER.sections],
    )
    before, after = (assess(paper, FakeSource(works)).verdict for paper in (PAPER, padded))
    assert after.probability == pytest.approx(before.probability, abs=0.03)


@settings(max_examples=8)
@given(chosen=st.sets(st.integers(0, 19), max_size=6), with_twin=st.booleans())
def test_a_failed_search_never_raises_the_probability(works, chosen, with_twin):
    held = [works[i] for i in chosen] + [TWIN] * with_twin
    lost = assess(PAPER, FakeSource(held, down=True)).verdict
    assert lost.probability <= assess(PAPER, FakeSource(held)).verdict.probability
    assert (lost.headline, lost.standing) == ("Needs a search", None)


def test_without_a_library_no_match_is_not_offered_as_evidence(works):
    empty = FakeSource([])
    empty.skip_reason = lambda: "It is empty."
    assessment = assess(PAPER, empty)
    assert "No close match" not in assessment.rationale.as_text()
    assert assessment.verdict.probability <= assess(PAPER, FakeSource(works)).verdict.probability


def test_the_rationale_holds_no_statistical_reason_and_each_point_can_be_checked(works):
    report = Pipeline(LocalEngine(), [FakeSource(works)]).run(PAPER)
    verdict, rationale = report.assessment.verdict, report.assessment.rationale
    assert verdict.factors[0].description not in rationale.as_text()
    for point in (*rationale.evidence_for, *rationale.evidence_against):
        assert report.graph.node(point.node_id) or report.neighbourhood.find(point.work_id)


def searched(*years, similarity=0.6, venue="iclr"):
    works = [Work(id=str(n), title=str(n), year=y, venue=venue) for n, y in enumerate(years)]
    return [Candidate(work=w, rank=n, similarity=similarity) for n, w in enumerate(works)]


def decide_with(candidates, paper=ROUTING):
    return decide(Evidence(paper=paper, neighbourhood=Neighbourhood(candidates=candidates)))


def test_a_search_with_no_hits_gives_label_0_and_a_floor():
    verdict = assess(ROUTING, FakeSource([])).verdict
    assert (verdict.headline, verdict.label, verdict.basis) == ("Needs a search", 0, "floor")


@pytest.mark.parametrize(
    ("date", "venue"),
    [(None, "ICLR 2026"), ("2031-01-01", "ICLR 2026"), ("2017-05-19", "ICLR 2022")],
)
def test_a_paper_stands_among_the_submissions_nearest_in_time(date, venue):
    verdict = decide_with([], ROUTING.but(date=date))
    assert verdict.standing.venue == venue
    assert verdict.standing.fifths[0].share < verdict.standing.fifths[-1].share
    assert not any(re.search(r"20\d\d", factor.description) for factor in verdict.factors)


def test_a_higher_probability_is_a_higher_percentile(works):
    verdicts = [decide_with([], Paper(title=w.title, abstract=w.abstract)) for w in works]
    percentiles = [v.standing.percentile for v in sorted(verdicts, key=lambda v: v.probability)]
    assert percentiles == sorted(percentiles)
    assert len(set(percentiles)) > 5


@pytest.mark.parametrize("year", [2021, 2023, 2025])
def test_as_many_are_labelled_novel_as_the_conferences_reviewers_called_so(works, year):
    papers = [Paper(title=w.title, abstract=w.abstract, date=dt.date(year, 10, 1)) for w in works]
    verdicts = [decide_with([], paper) for paper in papers]
    cut = round(100 * (1 - novel_share(verdicts[0].standing.fifths)))
    assert {verdict.label for verdict in verdicts} == {0, 1}
    for verdict in verdicts:
        assert verdict.label == (verdict.standing.percentile >= cut)
        assert verdict.label == (verdict.probability >= verdict.threshold)
        assert ("not labelled novel" in verdict.reliability) == (verdict.label == 0)


def test_another_library_does_not_shift_the_estimate():
    young, mature = searched(*[2023] * 12), searched(2023, *[2015] * 11)
    assert decide_with(mature).probability < decide_with(young).probability
    assert decide_with(searched(2019, *[2011] * 11)) == decide_with(mature)
    preprints = searched(*[2024] * 9, similarity=0.9, venue="arXiv")
    assert decide_with([*preprints, *mature]) == decide_with(mature)
    assert decide_with(mature[:4]) == decide_with([])
    assert decide_with(searched(2023, *[2015] * 11, similarity=0.1)) == decide_with([])


def test_a_full_paper_gets_the_estimate_of_its_abstract():
    brief = Paper(title=PAPER.title, abstract=PAPER.abstract, date=PAPER.date)
    assert decide_with([], PAPER) == decide_with([], brief)


def test_evidence_only_prose_gives_no_estimate(works):
    assessment = assess(PAPER, FakeSource(works), policy=Policy(evidence_only=True))
    assert not re.search(r"\bnovel\b", assessment.rationale.conclusion)
