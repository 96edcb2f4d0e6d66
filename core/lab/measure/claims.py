"""Claims and methods: in held-out submissions, and in 20 model-labelled PDFs."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from graphmind.core.engines.local import LocalEngine
from graphmind.core.engines.local.extraction.claims import find_claims
from graphmind.core.engines.local.extraction.methods import MAX_METHODS, find_methods
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._claims import Labelled, submissions
from graphmind.core.reading import read_path
from graphmind.core.support.text import fold


def measure(data: Path) -> list[Figure]:
    dev, test = (list(submissions(data, split)) for split in ("dev", "test"))
    return [*_claims(dev, "dev"), *_claims(test, "test"), _in_pdfs(data), *_methods(dev)]


def is_stated(contribution: dict[str, Any], claims: Sequence[str]) -> bool:
    """Whether a claim has one of the contribution's key phrases."""
    return any(fold(key) in fold(claim) for key in contribution["keys"] for claim in claims)


def _claims(papers: Sequence[Labelled], split: str) -> Iterator[Figure]:
    stated = [
        [p.contribution(claim.line) for claim in find_claims(p.title, p.parts, p.name)]
        for p in papers
    ]
    found = sum(len(set(numbers) - {None}) for numbers in stated)
    yield _share(f"Contributions found, {split}", found, sum(len(p.claims) for p in papers))
    yield _share(f"Claims that add a contribution, {split}", found, sum(map(len, stated)))


def _methods(papers: Sequence[Labelled]) -> Iterator[Figure]:
    """The method nodes that come from a section, and not from the abstract or a claim."""
    right, wanted = [], 0
    for paper in papers:
        claims = find_claims(paper.title, paper.parts, paper.name)
        if claims and paper.methods is not None:
            lines = (method.line for method in find_methods(paper.parts, claims, paper.name))
            own = {line for part in paper.methods for line in part.lines}
            right += [x in own for x in lines if x.role not in ("abstract", "introduction")]
            wanted += min(len(paper.methods), MAX_METHODS)
    yield _share("Methods that are the paper's own, dev", sum(right), len(right), target=None)
    yield _share("Sections on own methods found, dev", sum(right), wanted, target=None)


def _in_pdfs(data: Path) -> Figure:
    rows = json.loads((data / "gold" / "experiments-model-labelled.json").read_text("utf-8"))
    graphs = (LocalEngine().extract_graph(read_path(data / row["source"]["file"])) for row in rows)
    keyed = [
        is_stated(contribution, [claim.statement for claim in graph.of_type("claim")])
        for row, graph in zip(rows, graphs, strict=True)
        for contribution in row["contributions"]
    ]
    return _share("Contributions found in the PDFs", sum(keyed), len(keyed))


def _share(name: str, part: int, whole: int, target: float | None = 0.85) -> Figure:
    return Figure(name=name, value=part / whole, target=target, note=f"{part} of {whole}")
