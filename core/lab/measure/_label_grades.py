"""Claims whose candidate labels are graded: 0 is poor, 1 passable and 2 good.

The grades in `labels.jsonl` are model-labelled. A claim is where its sentence stands in the source
text, its number of words, and for each candidate its first word, its end and its grade.
"""

from collections.abc import Iterator
from pathlib import Path

from graphmind.core.engines.local.extraction.outline import lines_of, outline
from graphmind.core.engines.local.labels.phrases import Words, plain
from graphmind.core.engines.local.labels.spans import Span
from graphmind.core.engines.local.labels.tagger import tag
from graphmind.core.reading import from_abstract, read_markdown
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import fold

LABELS = Path(__file__).parents[1] / "training" / "labels.jsonl"


def graded_labels(data: Path, file: str) -> Iterator[tuple[Words, dict[Span, int]]]:
    """The words of each claim in one file of papers, with the grades of its spans."""
    labels = {row["id"]: row["claims"] for row in read_jsonl(LABELS) if row["file"] == file}
    for row in (row for row in read_jsonl(data / f"{file}.jsonl.xz") if row["id"] in labels):
        text = row.get("text") or row["abstract"]
        paper = read_markdown(text) if row.get("text") else from_abstract(row["title"], text)
        lines = [line.text for line in lines_of(outline(paper), "abstract", "introduction")]
        for start, end, length, grades in labels[row["id"]]:
            found = (tag(plain(line)) for line in lines if fold(text[start:end]) in fold(line))
            if words := next((words for words in found if len(words) == length), None):
                yield words, {(first, last): grade for first, last, grade in grades}
