"""The same-problem and same-method similarities, on CSFCube (Mysore et al. 2021).

People graded each candidate from 0 to 3 for its likeness to a query in one facet. The licence
allows measuring, and no training.
"""

from pathlib import Path
from statistics import mean
from typing import Any

from sklearn.metrics import ndcg_score

from graphmind.core.engines.local import LocalEngine
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._prior_art import rows_of
from graphmind.core.pipeline.related.semantic import compare_parts
from graphmind.core.records.neighbours import DEFAULT_K, Candidate, Work
from graphmind.core.records.paper import Paper

GROUPS = {"background": "Same problem", "method": "Same method"}
SCORES = {
    "problem_similarity": "the problems",
    "method_similarity": "the methods",
    "similarity": "the whole abstracts",
}
ALIKE = 2  # The set's own threshold of relevance.


def measure(data: Path) -> list[Figure]:
    rows, figures = list(rows_of(data / "gold", "csfcube")), []
    for facet, group in GROUPS.items():
        queries = [_graded(row) for row in rows if row["facet"] == facet]
        chance = mean(mean(grade >= ALIKE for grade in grades) for _, grades in queries)
        for field, compared in SCORES.items():
            scored = [([getattr(c, field) for c in found], grades) for found, grades in queries]
            figures += [
                Figure(
                    name=f"{group}, comparing {compared}: precision@{DEFAULT_K}",
                    value=mean(_precision(*query) for query in scored),
                    baseline=chance,
                    note=f"{len(queries)} queries. The baseline is a random order.",
                ),
                Figure(
                    name=f"{group}, comparing {compared}: nDCG@20",
                    value=mean(ndcg_score([grades], [scores], k=20) for scores, grades in scored),
                ),
            ]
    return figures


def _graded(row: dict[str, Any]) -> tuple[tuple[Candidate, ...], list[int]]:
    query = row["query"]
    others = [other for other in row["candidates"] if other["id"] != query["id"]]
    paper = Paper(title=query["title"], abstract=" ".join(query["sentences"]))
    works = [Work(id=o["id"], title=o["title"], abstract=" ".join(o["sentences"])) for o in others]
    found = compare_parts(paper, LocalEngine(), [Candidate(work=work) for work in works])
    return found, [other["grade"] for other in others]


def _precision(scores: list[float], grades: list[int]) -> float:
    best = sorted(zip(scores, grades, strict=True), key=lambda pair: -pair[0])[:DEFAULT_K]
    return mean(grade >= ALIKE for _, grade in best)
