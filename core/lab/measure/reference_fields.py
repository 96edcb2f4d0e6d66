"""How well printed references are split into fields, and whether misreadings are marked."""

import time
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._reference_strings import (
    labelled_references,
    library_works,
    unseen_lists,
)
from graphmind.core.reading import read_path
from graphmind.core.reading.names import surname
from graphmind.core.reading.reference_list import SAME_AUTHORS
from graphmind.core.reading.references import parse_reference
from graphmind.core.records.paper import Reference
from graphmind.core.support.text import fold

_OPENING = 25  # Letters of a title by which it is looked up.


class Answer(NamedTuple):
    entry: str
    title: str
    authors: str  # Any text that has the first author's surname.
    year: str = ""  # Any text that has the year. Empty where it is not known.


def measure(data: Path) -> list[Figure]:
    entries = [entry.raw for references in unseen_lists(data) for entry in references]
    figures = [
        *score("Unseen papers against the library", library_answers(data, entries)),
        *score("PDFs against their LaTeX", list(latex_answers(data))),
        *score("GROBID and AnyStyle, held out", list(labelled_answers(data))),
    ]
    start = time.process_time()
    doubtful = sum(parse_reference(entry, "").doubtful for entry in entries)
    milliseconds = 1000 * (time.process_time() - start) / len(entries)
    return [
        *figures,
        _share("Unseen papers: entries marked doubtful", doubtful, len(entries)),
        Figure(name="CPU milliseconds an entry", value=milliseconds, target=0.5),
    ]


def score(name: str, answers: Sequence[Answer]) -> list[Figure]:
    readings = [parse_reference(answer.entry, "") for answer in answers]
    right = [is_right(*pair) for pair in zip(readings, answers, strict=True)]
    marked = [ok for ok, reading in zip(right, readings, strict=True) if reading.doubtful]
    return [
        _share(f"{name}: read rightly", sum(right), len(right)),
        _share(f"{name}: misreadings marked", marked.count(False), right.count(False)),
        _share(f"{name}: right readings marked", sum(marked), sum(right)),
    ]


def is_right(reading: Reference, answer: Answer) -> bool:
    """Whether the title's letters and digits, the first surname and the year all agree."""
    first = fold(surname(reading.authors[0])) if reading.authors else ""
    return (
        fold(reading.title) == fold(answer.title)
        and (bool(first) and first in fold(answer.authors) if answer.authors else not first)
        and (not answer.year or str(reading.year) in answer.year)
    )


def library_answers(data: Path, entries: Sequence[str]) -> list[Answer]:
    """The entries that print a library work's whole title, after its first author's surname."""
    by_opening: dict[str, list[tuple[str, str]]] = {}
    for work in library_works(data):
        if len(title := fold(work["title"])) >= _OPENING:
            by_opening.setdefault(title[:_OPENING], []).append((title, work["authors"][0]))
    answers = []
    for entry in entries:
        words = [fold(word) for word in entry.split()]
        text = "".join(words)
        printed = [
            (title, author)
            for at in accumulate(map(len, words))
            for title, author in by_opening.get(text[at : at + _OPENING], ())
            if text.startswith(title, at) and fold(surname(author)) in "".join(words[:4])
        ]
        if printed:
            answers.append(Answer(entry, *max(printed, key=lambda work: len(work[0]))))
    return answers


def latex_answers(data: Path) -> Iterator[Answer]:
    """The entries of each PDF that print the title of an entry in its LaTeX source."""
    for pdf in sorted((data / "papers").glob("*/paper.pdf")):
        written = read_path(pdf.with_name("source")).references
        for entry in read_path(pdf).references:
            text = fold(entry.raw)
            printed = [reference for reference in written if fold(reference.title) in text]
            if printed and not SAME_AUTHORS.match(entry.raw):
                key = max(printed, key=lambda reference: len(reference.title))
                yield Answer(entry.raw, key.title, "".join(key.authors[:1]), str(key.year or ""))


def labelled_answers(data: Path) -> Iterator[Answer]:
    for example in labelled_references(data, "test"):
        if title := example.first("title"):
            yield Answer(example.text, title, example.first("author"), example.first("date"))


def _share(name: str, part: int, whole: int) -> Figure:
    return Figure(name=name, value=part / max(whole, 1), note=f"{part} of {whole}")
