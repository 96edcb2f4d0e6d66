"""Claims: by cross-validation on the labelled submissions, and on 20 model-labelled PDFs."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from graphmind.core.engines.local import LocalEngine
from graphmind.core.engines.local.extraction.claims import find_claims
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._claims import Labelled, submissions
from graphmind.core.lab.training.claims import fit_claims
from graphmind.core.reading import read_path
from graphmind.core.support.text import fold

FOLDS = 4


def measure(data: Path) -> list[Figure]:
    papers = list(submissions(data))
    stated = list(_held_out(papers))
    found = sum(len(set(numbers) - {None}) for numbers in stated)
    rows = json.loads((data / "gold" / "experiments-model-labelled.json").read_text("utf-8"))
    graphs = (LocalEngine().extract_graph(read_path(data / row["source"]["file"])) for row in rows)
    keyed = [
        is_stated(contribution, [claim.statement for claim in graph.of_type("claim")])
        for row, graph in zip(rows, graphs, strict=True)
        for contribution in row["contributions"]
    ]
    shares = {
        "Contributions found, cross-validated": (found, sum(len(p.claims) for p in papers)),
        "Claims that add a contribution, cross-validated": (found, sum(map(len, stated))),
        "Contributions found in the PDFs": (sum(keyed), len(keyed)),
    }
    return [
        Figure(name=name, value=part / whole, target=0.85, note=f"{part} of {whole}")
        for name, (part, whole) in shares.items()
    ]


def is_stated(contribution: dict[str, Any], claims: Sequence[str]) -> bool:
    """Whether a claim has one of the contribution's key phrases."""
    return any(fold(key) in fold(claim) for key in contribution["keys"] for claim in claims)


def _held_out(papers: Sequence[Labelled]) -> Iterator[list[int | None]]:
    """For each paper, the contribution that each claim states, by models that never saw it."""
    for part in range(FOLDS):
        with TemporaryDirectory() as folder:
            fit_claims([p for i, p in enumerate(papers) if i % FOLDS != part], Path(folder))
            for paper in papers[part::FOLDS]:
                claims = find_claims(paper.title, paper.parts, paper.name, Path(folder))
                yield [paper.contribution(claim.line) for claim in claims]
