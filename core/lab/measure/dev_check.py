"""A quick check that the search, the works to read first and the verdict are no worse on dev.

The whole library takes minutes to build, so the check uses one subject: the works and the
ICLR 2026 dev papers that mention it. Those works are as hard to tell apart as any.
"""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from scipy.stats import spearmanr

from graphmind.core.benchmark import datasets, methods
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.methods.base import Setup, Subject
from graphmind.core.engines.local import LocalEngine
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._prior_art import Reviewed, files_in, latest_papers
from graphmind.core.library import Library
from graphmind.core.library.formats import read_works
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.neighbours import Work
from graphmind.core.records.policy import Policy
from graphmind.core.support.files import open_bytes
from graphmind.core.support.text import fold

SUBJECT = "diffusion"
ASSESSED = 70  # Papers that go through the whole pipeline.
# Each figure as it was last recorded, and how far it may fall. Record a lasting gain here.
EXPECTED = {
    "Search: recall@20": (0.541, 0.04),
    "Read first: recall@5": (0.334, 0.06),
    "Read first: recall of the whole list": (0.477, 0.06),
    "Verdict: share of assessments with a percentile": (0.971, 0.1),
    "Verdict: Spearman with the panel": (0.263, 0.03),
    "Verdict: labelled novel against called novel, the smaller over the larger": (0.999, 0.1),
}


class _TopicEmbedder:
    """Stands in for the sentence model, which doubles the time and hardly moves a figure."""

    id = "topics"
    embed = staticmethod(topic_vectors)


def measure(data: Path) -> list[Figure]:
    """Each figure's baseline is its recorded value, and its target the lowest that passes."""
    scored = {p.id: p for p in datasets.load(files_in(data / "benchmark", "iclr2026")[0], "dev")}
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        library, ids = _subject_library(data, Path(folder))
        papers = _subject_papers(data, ids)
        searched = [_recall(p, library.similar(p.query, 20, undated=False)) for p in papers]
        assessed = _assessments(papers[:ASSESSED], scored, library)
    values = [fmean(searched), *assessed, *_verdicts(scored.values())]
    return [
        Figure(name=name, value=value, baseline=recorded, target=recorded - tolerance)
        for (name, (recorded, tolerance)), value in zip(EXPECTED.items(), values, strict=True)
    ]


def _subject_library(data: Path, folder: Path) -> tuple[Library, set[str]]:
    """The library, and its works' ids in the data. Lines are picked before parsing, for speed."""
    lines: list[bytes] = []
    for path in files_in(data / "library"):
        with open_bytes(path) as file:
            lines += (line for line in file if SUBJECT.encode() in line.lower())
    (works := folder / "works.jsonl").write_bytes(b"".join(lines))
    (library := Library(folder)).add(read_works(works))
    return library, {json.loads(line)["id"] for line in lines}


def _subject_papers(data: Path, ids: set[str]) -> list[Reviewed]:
    """The dev papers on the subject whose reviewers named one of these works, with only those."""
    papers = (p for p in latest_papers(data, "dev") if SUBJECT in fold(f"{p.title} {p.abstract}"))
    narrowed = (paper.but(named=[w for w in paper.answers if w.id in ids]) for paper in papers)
    return [paper for paper in narrowed if paper.named]


def _assessments(
    papers: Sequence[Reviewed], scored: dict[str, ScoredPaper], library: Library
) -> list[float]:
    """Recall in the first five to read and in all of them, and the share with a percentile."""
    rows = []
    for paper in papers:
        policy = Policy(date=scored[paper.id].submitted)
        pipeline = Pipeline(
            LocalEngine(), [library], policy, embedder=_TopicEmbedder(), reader=None
        )
        assessment = pipeline.run(scored[paper.id].brief()).assessment
        works = [suggestion.candidate.work for suggestion in assessment.read_first]
        is_ranked = bool(assessment.verdict and assessment.verdict.standing)
        rows.append((_recall(paper, works[:5]), _recall(paper, works), is_ranked))
    return [fmean(column) for column in zip(*rows, strict=True)]


def _verdicts(papers: Iterable[ScoredPaper]) -> list[float]:
    """From the abstract alone, on every subject: agreement in order, and in the share of novel."""
    predict = methods.prepare(Setup(method="basic"), ())
    given = [(p, predict(Subject(p))) for p in papers if p.scores and p.abstract]
    order = spearmanr([p.panel_score for p, _ in given], [v.probability for _, v in given])
    novel = sum(p.label == 1 for p, _ in given), sum(v.label == 1 for _, v in given)
    return [order.statistic, min(novel) / max(novel)]


def _recall(paper: Reviewed, works: Iterable[Work]) -> float:
    found = {fold(work.title) for work in works}
    return fmean(fold(named.title) in found for named in paper.named)
