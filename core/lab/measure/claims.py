"""Claims: in labelled submissions that were not fitted to, and in 20 model-labelled PDFs."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from graphmind.core.engines.local import LocalEngine
from graphmind.core.engines.local.extraction.claims import find_claims
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._claims import submissions
from graphmind.core.reading import read_path
from graphmind.core.support.text import fold


def measure(data: Path) -> list[Figure]:
    return [*_in_submissions(data, "dev"), *_in_submissions(data, "test"), _in_pdfs(data)]


def is_stated(contribution: dict[str, Any], claims: Sequence[str]) -> bool:
    """Whether a claim has one of the contribution's key phrases."""
    return any(fold(key) in fold(claim) for key in contribution["keys"] for claim in claims)


def _in_submissions(data: Path, split: str) -> Iterator[Figure]:
    papers = list(submissions(data, split))
    stated = [
        [p.contribution(claim.line) for claim in find_claims(p.title, p.parts, p.name)]
        for p in papers
    ]
    found = sum(len(set(numbers) - {None}) for numbers in stated)
    yield _share(f"Contributions found, {split}", found, sum(len(p.claims) for p in papers))
    yield _share(f"Claims that add a contribution, {split}", found, sum(map(len, stated)))


def _in_pdfs(data: Path) -> Figure:
    rows = json.loads((data / "gold" / "experiments-model-labelled.json").read_text("utf-8"))
    graphs = (LocalEngine().extract_graph(read_path(data / row["source"]["file"])) for row in rows)
    keyed = [
        is_stated(contribution, [claim.statement for claim in graph.of_type("claim")])
        for row, graph in zip(rows, graphs, strict=True)
        for contribution in row["contributions"]
    ]
    return _share("Contributions found in the PDFs", sum(keyed), len(keyed))


def _share(name: str, part: int, whole: int) -> Figure:
    return Figure(name=name, value=part / whole, target=0.85, note=f"{part} of {whole}")
