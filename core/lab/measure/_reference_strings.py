"""The labelled references of GROBID and AnyStyle, library records, and real papers' lists."""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from graphmind.core.lab.measure._prior_art import rows_of
from graphmind.core.reading import read_markdown
from graphmind.core.records.paper import Reference

Piece = tuple[str, str]  # A label, and the text that has it.
Works = Sequence[Mapping[str, Any]]

_LABELS = {
    "author": "author authors",
    "title": "title title:a",
    "venue": "journal container-title title:j title:m",
    "date": "date",
    "numbers": "volume pages biblScope",
    "publisher": "publisher location pubPlace pubplace orgName",
    "editor": "editor translator",
}
_BY_THEIR_NAME = {name: label for label, names in _LABELS.items() for name in names.split()}
_OPEN_AN_ENTRY = ("editor", "director", "orgName", "orgName:collaboration")


class Example(NamedTuple):
    text: str
    pieces: list[Piece]  # In order. They may leave out punctuation and words such as "In".

    def first(self, label: str) -> str:
        return next((text for own, text in self.pieces if own == label), "")


def labelled_references(data: Path, split: str) -> Iterator[Example]:
    """The set has no splits of its own, so one entry in ten is "test", by a hash of its text."""
    for row in rows_of(data / "gold", "reference-strings"):
        if (zlib.crc32(row["text"].encode()) % 10 == 0) == (split == "test"):
            yield _example(row["text"], row["fields"])


def unseen_lists(data: Path) -> Iterator[Sequence[Reference]]:
    """The reference lists of the benchmark's test papers, on which nothing was chosen."""
    for name in ("iclr2022", "neurips2025-reviewed"):
        for row in rows_of(data / "benchmark", name):
            if row["split"] == "test":
                yield read_markdown(row["text"]).references


def library_works(data: Path) -> Works:
    """The library's records that have authors and a plain title. Abstracts are cut short."""
    works = (w | {"abstract": (w["abstract"] or "")[:300]} for w in rows_of(data / "library"))
    return [work for work in works if work["authors"] and not re.search(r"[$\\]", work["title"])]


def _example(text: str, fields: list[list[str]]) -> Example:
    if fields and fields[0][0] == "citation-number":
        text, fields = text.removeprefix(fields[0][1]), fields[1:]
    pieces: list[Piece] = []
    has_title = any(name in ("title", "title:a") for name, _ in fields)
    for name, value in fields:
        label = _BY_THEIR_NAME.get(name) or _BY_THEIR_NAME.get(name.partition(":")[0], "other")
        if name in _OPEN_AN_ENTRY and all(own == "author" for own, _ in pieces):
            is_byline = not pieces or name == "orgName:collaboration"
            label = "author" if is_byline else label
        elif name == "title:m" and not has_title and not re.search(r"\b[Ii]n\b:? [A-Z]|Proc", text):
            label, has_title = "title", True  # A book.
        elif name == "title:s":
            label = "other"
        pieces.append((label, value))
    return Example(text.strip(), pieces)
