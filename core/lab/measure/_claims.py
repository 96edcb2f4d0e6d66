"""Submissions labelled with their contributions, their methods and a label for some sentences.

A label is a start and an end in the paper's source text. One on a sentence may mark a part of it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from graphmind.core.engines.local.extraction.assembly import own_name
from graphmind.core.engines.local.extraction.outline import Line, Part, outline
from graphmind.core.lab.measure._experiments import SOURCES
from graphmind.core.lab.measure._grades import HELD_OUT
from graphmind.core.reading import read_markdown
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import fold

LABELS = Path(__file__).parents[1] / "training" / "claims.jsonl"
_FILES = (
    "prior-art/bodies",  # First, as a later file's text of the same paper is the labelled one.
    *(f"reviews/{name}" for name in (*SOURCES, HELD_OUT)),
    "benchmark/iclr2022",
    "benchmark/neurips2025-reviewed",
)
_folded = cache(fold)


@dataclass(frozen=True)
class Labelled:
    title: str
    parts: Sequence[Part]
    name: str
    claims: list[list[Line]]  # A group for each contribution, the main one and the best line first.
    filler: list[Line]
    methods: list[Part] | None  # None where they were not labelled.
    describes: dict[Line, bool]  # Whether a sentence of a section describes the paper's method.
    phrases: dict[Line, str]

    def contribution(self, line: Line) -> int | None:
        """The number of the contribution that a sentence states."""
        return next((i for i, group in enumerate(self.claims) if line in group), None)

    def is_best(self, line: Line) -> bool:
        return any(group[:1] == [line] for group in self.claims)


def submissions(data: Path, split: str = "train") -> Iterator[Labelled]:
    labels = {row["id"]: row for row in read_jsonl(LABELS) if row.get("split", "train") == split}
    rows = (row for name in _FILES for row in read_jsonl(data / f"{name}.jsonl.xz"))
    sources = {row["id"]: row for row in rows if row["id"] in labels}
    for id_, row in labels.items():
        text, title = sources[id_]["text"], sources[id_]["title"]
        paper = read_markdown(text).but(title=title)
        parts = outline(paper)
        yield labelled(row, text, title, parts, own_name(paper, parts))


def labelled(row: dict[str, Any], text: str, title: str, parts: list[Part], name: str) -> Labelled:
    every = [line for part in parts for line in part.lines]

    def lines(spans: list[list[int]]) -> list[Line]:
        marks = [fold(text[start:end]) for start, end in spans]
        return [line for mark in marks for line in every if mark in _folded(line.text)]

    headings = {fold(text[start:end]) for start, end in row.get("methods", ())}
    return Labelled(
        title=title,
        parts=parts,
        name=name,
        claims=[lines(group) for group in row["claims"]],
        filler=lines(row["filler"]),
        methods=[part for part in parts if fold(part.heading) in headings]
        if "methods" in row
        else None,
        describes=dict.fromkeys(lines(row.get("other", [])), False)
        | dict.fromkeys(lines(row.get("describes", [])), True),
        phrases={
            line: text[start:end]
            for sentence, (start, end) in row.get("phrases", ())
            for line in lines([sentence])[:1]
        },
    )
