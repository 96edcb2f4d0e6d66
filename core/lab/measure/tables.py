"""How well tables are read from PDFs: labelled sample cells, and whole tables against LaTeX."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from graphmind.core.lab.measure import Figure
from graphmind.core.reading import read_path
from graphmind.core.records.tables import PaperTable
from graphmind.core.support.files import read_text
from graphmind.core.support.text import fold

_HELD_OUT, _SEED = 7, 23
_CITATION = re.compile(r"(?:\d{4}[a-z]?|n\.d\.)\)")
_NUMBER = re.compile(r"-?\d*\.?\d+")


def measure(data: Path) -> list[Figure]:
    papers = json.loads(read_text(data / "gold" / "experiments-model-labelled.json"))
    papers.sort(key=lambda paper: json.dumps(paper["source"], sort_keys=True))
    random.Random(_SEED).shuffle(papers)
    figures = []
    for name, own in (("held-out", papers[:_HELD_OUT]), ("development", papers[_HELD_OUT:])):
        verdicts: Counter[str] = Counter()
        for paper in own:
            tables = read_path(data / paper["source"]["file"]).tables
            verdicts.update(judge(cell, tables) for cell in paper["cells"])
        figures += [
            _share(f"Sample cells right, {name} PDFs", verdicts, "right", target=0.85),
            _share(f"Sample cells in unread tables, {name} PDFs", verdicts, "unread"),
        ]
    verdicts = Counter()
    for row in json.loads(read_text(data / "papers" / "index.json")):
        if row["source"] and row["pdf"]:
            pdf, latex = (read_path(data / "papers" / row[key]).tables for key in ("pdf", "source"))
            verdicts.update(judge(cell, pdf) for cell in numeric_cells(latex))
    return [*figures, _share("Numbers of the LaTeX tables right in the PDF", verdicts, "right")]


def judge(cell: dict[str, str], tables: Sequence[PaperTable]) -> str:
    """Says "right" if the value stands where its row and column meet, else "unread" or "wrong".

    A row or column is named by one of its cells, or by some that follow each other, with the same
    letters and digits. The value is the cell's text or one of its numbers, as in "0.71 ± 0.02".
    """
    own = [table for table in tables if table.label == cell["table"] and table.rows]
    value = cell["value"].replace("−", "-")
    for table in own:
        stacks = enumerate(zip(*table.header, strict=True))
        columns = [place for place, stack in stacks if _letters(cell["column"]) in _names(stack)]
        for row, column in ((row, column) for row in table.rows for column in columns):
            text = row[column].replace("−", "-")
            numbers = _NUMBER.findall(text.replace(",", ""))
            has_value = text == value or value.lstrip("+").rstrip("%").replace(",", "") in numbers
            if has_value and _letters(cell["row"]) in _names(row[:column]):
                return "right"
    return "wrong" if own else "unread"


def numeric_cells(tables: Iterable[PaperTable]) -> Iterator[dict[str, str]]:
    """Each plain number of these tables, with its row's first cell and its column's last name.

    Rows that begin with a citation are left out, as a PDF prints citations in its own style.
    """
    for table in (table for table in tables if table.header):
        for row in (row for row in table.rows if not _CITATION.search(row[0])):
            for name, text in zip(table.header[-1][1:], row[1:], strict=True):
                if _NUMBER.fullmatch(text) and fold(name) and fold(row[0]):
                    yield {"table": table.label, "row": row[0], "column": name, "value": text}


def _names(cells: Sequence[str]) -> set[str]:
    parts = list(dict.fromkeys(map(_letters, cells)))
    return {"".join(parts[a : b + 1]) for b in range(len(parts)) for a in range(b + 1)}


def _letters(text: str) -> str:
    return fold(text.replace("∆", "Δ"))  # TeX's fonts call a capital delta an increment sign.


def _share(name: str, verdicts: Counter[str], kind: str, target: float | None = None) -> Figure:
    count, total = verdicts[kind], verdicts.total()
    return Figure(name=name, value=count / max(total, 1), target=target, note=f"{count} of {total}")
