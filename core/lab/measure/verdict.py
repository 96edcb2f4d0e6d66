"""How well the local verdict agrees with reviewers, and what must and must not move it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from graphmind.core.benchmark import datasets
from graphmind.core.benchmark.comparison import Entry
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.methods.base import Prediction, Setup, Subject
from graphmind.core.benchmark.methods.simple import extra_reviewer, one_more_reviewer
from graphmind.core.benchmark.metrics import METRIC_NAMES, Estimate
from graphmind.core.benchmark.runs import PaperPrediction
from graphmind.core.dossier.neighbour_edits import NeighbourEdits
from graphmind.core.engines.local import LocalEngine
from graphmind.core.engines.local.verdict import decide
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.training import verdict as training
from graphmind.core.library import Library
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.pipeline.findings.judging import why_no_verdict
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.assessment import Evidence
from graphmind.core.records.neighbours import Candidate, Neighbourhood, Work
from graphmind.core.records.paper import Paper, Section
from graphmind.core.records.verdict import Verdict

PAPERS = 30
FILLER = "It is worth noting that many further details could be discussed at greater length. "


def measure(data: Path) -> list[Figure]:
    tests = {name: held_out(data, name) for name in training.CONFERENCES}
    figures = [figure for name, test in tests.items() for figure in agreement(name, test, WEIGHTS)]
    *earlier, latest = training.CONFERENCES
    with TemporaryDirectory() as folder:
        papers = training.read_papers(data, (*earlier, *training.ACCEPTED_ONLY), "train")
        training.save(papers, Path(folder))
        figures += agreement(f"{latest}, from earlier years alone", tests[latest], Path(folder))
    return [*figures, *checks(data, PAPERS)]


def held_out(data: Path, name: str) -> list[tuple[ScoredPaper, Evidence]]:
    """Test abstracts with the years of their nearest works, as in training, and no findings."""
    papers = training.read_papers(data, [name], "test")
    nearest = training.nearest_years(papers.scored, papers.topics)
    return [
        (paper, Evidence(paper=paper.brief(), neighbourhood=_found(years)))
        for paper, years in zip(papers.scored, nearest, strict=True)
    ]


def agreement(
    name: str, test: Sequence[tuple[ScoredPaper, Evidence]], weights: Path
) -> Iterator[Figure]:
    given = [(paper, decide(evidence, weights)) for paper, evidence in test]
    rows = [
        PaperPrediction(paper=p, prediction=Prediction.from_probability(v.probability))
        for p, v in given
    ]
    panels = (paper for paper, _ in test if extra_reviewer(paper) is not None)
    opinions = [PaperPrediction(paper=p, prediction=one_more_reviewer(Subject(p))) for p in panels]
    ours = Entry(name, Setup(method="graphmind"), rows)
    reviewer = Entry(name, Setup(method="reviewer"), opinions)

    def figure(what: str, estimate: Estimate) -> Figure:
        note = f"{estimate.low:.3f} to {estimate.high:.3f}, {len(rows):,} papers"
        return Figure(name=f"{name}: {what}", value=estimate.value, note=note)

    for metric in ("spearman", "spearman_others", "auroc", "accuracy"):
        yield figure(METRIC_NAMES[metric], ours.estimates[metric])
    yield figure("One more reviewer", reviewer.estimates["spearman_others"])
    yield figure("Lead over that reviewer", ours.against(reviewer)["spearman_others"])
    yield Figure(name=f"{name}: Calibration error", value=ours.calibration_error)
    refused = sum(bool(why_no_verdict(evidence.paper)) for _, evidence in test)
    yield Figure(name=f"{name}: Abstracts taken for no paper", value=refused)
    for fifth in range(5):
        labels = [p.label == 1 for p, v in given if v.standing and v.standing.fifth == fifth]
        share, note = sum(labels) / max(len(labels), 1), f"{len(labels):,} papers"
        yield Figure(name=f"{name}: Share novel in fifth {fifth + 1}", value=share, note=note)


def checks(data: Path, size: int) -> list[Figure]:
    """The whole pipeline, on full texts."""
    scored = datasets.sample(datasets.load(data / "benchmark/iclr2022.jsonl.xz", "dev"), size)
    papers = [paper.paper() for paper in scored]
    pipeline = Pipeline(LocalEngine(), [Library.default()])

    def verdict(paper: Paper, edits: NeighbourEdits = NeighbourEdits()) -> Verdict:
        given = pipeline.run(paper, neighbour_edits=edits).assessment.verdict
        assert given, "The default policy asks for one."
        return given

    plain = [verdict(paper) for paper in papers]
    padded = [verdict(_padded(paper)) for paper in papers]
    shifts = [abs(a.probability - b.probability) for a, b in zip(plain, padded, strict=True)]
    caught = [verdict(p, NeighbourEdits().add(_twin(p), "contrasting")).basis for p in papers]
    return [
        Figure(name="Largest shift of the probability from padding", value=max(shifts)),
        Figure(name="Share caught with an older twin", value=caught.count("rule") / len(papers)),
        Figure(
            name="Share caught without one",
            value=[v.basis for v in plain].count("rule") / len(papers),
        ),
    ]


def _found(years: Sequence[int]) -> Neighbourhood:
    return Neighbourhood(
        candidates=[
            Candidate(work=Work(id="", title="", year=year), rank=rank, similarity=1 - rank / 1000)
            for rank, year in enumerate(years)
        ]
    )


def _padded(paper: Paper) -> Paper:
    """Filler after each section and in one of its own, then the whole body again as an appendix."""
    longer = [s.but(text=f"{s.text}\n\n{FILLER * 10}") for s in paper.sections]
    again = [section.but(kind="appendix") for section in paper.body]
    return paper.but(sections=[*longer, Section(heading="Discussion", text=FILLER * 300), *again])


def _twin(paper: Paper) -> Work:
    return Work(id="twin", title="An older paper by others", abstract=paper.abstract, year=2015)
