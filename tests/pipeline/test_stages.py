import datetime as dt
import threading

import pytest

from graphmind.core.dossier.edits import GraphEdits
from graphmind.core.dossier.neighbour_edits import NeighbourEdits
from graphmind.core.pipeline.stages import Parts, Pipeline
from graphmind.core.records.neighbours import GROUPS, Work
from graphmind.core.records.paper import Citation, Paper, Reference
from graphmind.core.records.policy import Policy
from graphmind.core.sources.base import Incomplete
from helpers.fakes import FakeEngine, FakeSource, small_graph

pytestmark = pytest.mark.slow


CITED = {
    "Mixtures of experts": "Following",
    "Dense layers": "Unlike",
    "Sparse routing of tokens to experts": "See",
}
PAPER = Paper(
    title="Sparse routing",
    abstract="Large language models are costly. We route tokens to a few experts with a gate.",
    date=dt.date(2024, 5, 1),
    references=[
        Reference(id=title, title=title, year=2020, citations=[Citation(sentence=f"{cue} this.")])
        for title, cue in CITED.items()
    ],
)
SAME_PROBLEM = "Large language models are costly to serve. We quantise their weights to four bits."
SAME_METHOD = (
    "Photographs of birds vary in lighting. We route patches to a few experts with a gate."
)
WORKS = [
    Work(id="problem", title="Quantising", abstract=SAME_PROBLEM, year=2022),
    Work(id="method", title="Birds", abstract=SAME_METHOD, year=2022),
    Work(id="cited", title="Mixtures of Experts", year=2020),
    Work(id="later", title="From the future", abstract=SAME_METHOD, year=2025),
    Work(id="itself", title="Sparse Routing", authors=["The Author"], year=2024),
]


@pytest.fixture
def engine():
    return FakeEngine()


@pytest.fixture
def source():
    return FakeSource(list(WORKS))


def titles(report, group):
    return [neighbour.work.title for neighbour in report.neighbourhood.in_group(group)]


def test_each_work_lands_in_its_group_and_mentions_rank_last(engine, source):
    report = Pipeline(engine, [source]).run(PAPER)
    assert [titles(report, group) for group in GROUPS] == [
        ["Mixtures of Experts", "Sparse routing of tokens to experts"],
        ["Dense layers"],
        ["Quantising"],
        ["Birds"],
    ]
    assert [r.state for r in report.neighbourhood.references] == ["found", "not_found", "not_found"]
    assert all(neighbour.summary for neighbour in report.neighbourhood.neighbours)


def test_later_work_and_the_paper_itself_appear_nowhere(engine, source):
    report = Pipeline(engine, [source]).run(PAPER)
    assert "From the future" not in report.model_dump_json()
    assert "The Author" not in report.model_dump_json()
    assert "set aside" in " ".join(report.assessment.coverage)


def test_without_sources_the_bibliography_is_used_and_the_gap_is_stated(engine):
    report = Pipeline(engine).run(PAPER)
    assert titles(report, "contrasting") == ["Dense layers"]
    assert {r.state for r in report.neighbourhood.references} == {"unchecked"}
    assert "Uncited work was not searched" in report.assessment.coverage[0]


def test_an_outage_shows_as_one_and_is_not_remembered(engine, source):
    pipeline = Pipeline(engine, [source])
    source.down = True
    report = pipeline.run(PAPER)
    assert report.assessment.coverage[0] == "Shelf: the search failed. The shelf fell over."
    assert {r.state for r in report.neighbourhood.references} == {"unchecked"}
    source.down = False
    assert pipeline.run(PAPER).neighbourhood.searched


def test_what_a_source_gave_before_an_outage_is_used(engine, source):
    def breaks_off(*works):
        def ask(*_):
            raise Incomplete("Too many requests.", works)

        return ask

    source.find, source.similar = breaks_off(WORKS[2], None, None), breaks_off(WORKS[0])
    report = Pipeline(engine, [source]).run(PAPER)
    assert [r.state for r in report.neighbourhood.references] == ["found", *["unchecked"] * 2]
    assert report.neighbourhood.find("problem")
    assert report.assessment.coverage[0] == "Shelf: the search failed. Too many requests."


def test_an_edit_reaches_the_assessment_and_reuses_the_other_stages(engine, source):
    pipeline = Pipeline(engine, [source])
    first = pipeline.run(PAPER)
    edits = GraphEdits().change(small_graph(), "claim", "claim", "Weights in four bits", "")
    second = pipeline.run(PAPER, edits)
    assert second.assessment.findings[0].matches[0].candidate.work.title == "Quantising"
    assert second.assessment.provenance.inputs != first.assessment.provenance.inputs
    assert set(engine.calls.values()) == {1}


def test_a_change_to_a_source_is_seen(engine, source):
    pipeline = Pipeline(engine, [source])
    pipeline.run(PAPER)
    source.works.append(Work(id="new", title="New", abstract=SAME_METHOD, year=2021))
    assert pipeline.run(PAPER).neighbourhood.find("new")


def test_the_reviewer_flips_excludes_and_adds(engine, source):
    pipeline = Pipeline(engine, [source])
    dense = pipeline.run(PAPER).neighbourhood.in_group("contrasting")[0]
    mine = Work(id="mine", title="From memory", year=1999)
    edits = NeighbourEdits(k=1).flip(dense).exclude(WORKS[1]).add(mine, "contrasting")
    report = pipeline.run(PAPER, neighbour_edits=edits)
    assert sorted(titles(report, "supporting")) == ["Dense layers", "Mixtures of Experts"]
    assert "From memory" in titles(report, "same_problem")
    assert "Birds" not in engine.evidence.model_dump_json()


def test_an_invented_quote_supports_no_finding(engine, source):
    def invent(_paper, shortlists):
        (finding,) = shortlists
        match = finding.matches[0].but(sentence="We did all of this first.")
        return [finding.but(overlap="anticipated", matches=[match])]

    engine.judge_overlap = invent
    (finding,) = Pipeline(engine, [source]).run(PAPER).assessment.findings
    assert (finding.overlap, finding.matches[0].verified) == ("none", False)


@pytest.mark.parametrize(
    ("parts", "absent"),
    [
        (Parts(citations=False), "Dense layers"),
        (Parts(semantic=False), "Quantising"),
        (Parts(graph=False), "Top-two gating"),
    ],
)
def test_an_ablation_withholds_its_part(engine, source, parts, absent):
    Pipeline(engine, [source], parts=parts).run(PAPER)
    assert absent not in engine.evidence.model_dump_json(exclude={"paper"})


def test_evidence_only_gives_findings_and_no_verdict(engine, source):
    assessment = Pipeline(engine, [source], Policy(evidence_only=True)).run(PAPER).assessment
    assert assessment.findings
    assert assessment.verdict is None


def test_a_version_stays_hidden_where_another_source_lacks_its_abstract(engine):
    paper = PAPER.but(abstract=f"{PAPER.abstract} {SAME_METHOD}")
    preprint = Work(id="a", title="A new name", authors=["The Author"], year=2023)
    sources = [FakeSource([preprint]), FakeSource([preprint.but(abstract=paper.abstract)])]
    assert "The Author" not in Pipeline(engine, sources).run(paper).model_dump_json()


def test_a_reference_without_a_title_shows_as_unchecked_but_is_no_outage(engine, source):
    paper = PAPER.but(references=[*PAPER.references, Reference(id="x", title="", raw="Ibid.")])
    pipeline = Pipeline(engine, [source])
    pipeline.run(paper)
    last = pipeline.run(paper).neighbourhood.references[-1]
    assert (last.title, last.state) == ("Ibid.", "unchecked")
    assert engine.calls["classify_citations"] == 1


def test_a_later_work_that_the_reviewer_adds_is_still_seen_as_cited(engine):
    edits = NeighbourEdits().add(
        Work(id="mine", title="Dense layers", abstract="We keep all.", year=2025), "contrasting"
    )
    assert Pipeline(engine).run(PAPER, neighbour_edits=edits).neighbourhood.find("mine").cited


def test_ctrl_c_does_not_wait_for_a_slow_search(engine, source):
    release, waits = threading.Event(), []

    def interrupted(_paper):
        raise KeyboardInterrupt

    engine.extract_graph = interrupted
    source.similar = lambda *_: waits.append(release.wait(10)) or []
    with pytest.raises(KeyboardInterrupt):
        Pipeline(engine, [source]).run(PAPER)
    assert waits == []
    release.set()


def test_a_later_work_that_the_reviewer_adds_is_kept_from_the_assessment(engine):
    works = [Work(id=str(year), title=f"Routing in {year}", year=year) for year in (2015, 2023)]
    edits = NeighbourEdits().add(works[0], "contrasting").add(works[1], "contrasting")
    pipeline = Pipeline(engine, policy=Policy(date=dt.date(2019, 9, 1)))
    counted = pipeline.run(Paper(title=PAPER.title), neighbour_edits=edits).neighbourhood
    assert {c.work.id for c in (*counted.candidates, *counted.neighbours)} == {"2015"}


def test_namesakes_stay_two_works_and_one_work_from_two_sources_is_one(engine):
    ours = Work(id="a", title="Gating", abstract="We gate.", authors=["Ada Byron"], year=2018)
    namesake = ours.but(id="b", abstract="We gate otherwise.", authors=["Alan Turing"])
    sources = [FakeSource([ours, namesake]), FakeSource([ours.but(id="c")], name="Other")]
    pipeline, paper = Pipeline(engine, sources), Paper(title=PAPER.title)
    assert [c.work.id for c in pipeline.run(paper).neighbourhood.candidates] == ["a", "b"]
    dismissed = NeighbourEdits().exclude(ours.but(id="d"))
    left = pipeline.run(paper, neighbour_edits=dismissed).neighbourhood.candidates
    assert [c.work.id for c in left] == ["b"]
