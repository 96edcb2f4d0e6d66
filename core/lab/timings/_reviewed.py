"""Real reviews, and a way to import them."""

from collections.abc import Iterator
from pathlib import Path

from graphmind.core.lab.measure._prior_art import rows_of
from graphmind.core.support.errors import BadInput
from graphmind.core.workflows import review_import

Reviewed = tuple[str, list[str]]  # A submission's title, and the weaknesses that each reviewer saw.


def reviewed(data: Path) -> Iterator[Reviewed]:
    papers = rows_of(data / "benchmark", "iclr2026")
    titles = {paper["id"]: paper["title"] for paper in papers if paper["split"] == "train"}
    for row in rows_of(data / "reviews", "iclr2026-weaknesses"):
        if row["id"] in titles:
            yield titles[row["id"]], row["weaknesses"]


def store(name: str, content: bytes) -> None:
    if not review_import.store(review_import.preview([(name, content)])).changes:
        raise BadInput(f"No review was read from {name}.")
