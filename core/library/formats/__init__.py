"""Lists of earlier work, as reference managers, spreadsheets and the anthologies write them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from graphmind.core.library.formats.acl import acl_rows
from graphmind.core.library.formats.ris import FIRST_TAG, ris_rows
from graphmind.core.library.formats.rows import FIELDS, to_work
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import decode, open_bytes
from graphmind.core.support.tables import is_workbook, read_table

SUFFIXES = (
    ".jsonl",
    ".ndjson",
    ".json",
    ".csv",
    ".tsv",
    ".xlsx",
    ".bib",
    ".bibtex",
    ".xml",
    ".ris",
)
MAX_BYTES = 2**30
_LISTS = ("papers", "items")
_FIELD_A_ROW = re.compile(r'^"TITLE",.*\n"(?:ORIGINAL TITLE|AUTHOR NAMES|SOURCE)",', re.MULTILINE)
_BIBTEX_ENTRY = re.compile(r"^\s*@\w+\s*[{(]", re.MULTILINE)


def read_works(path: Path) -> Iterator[Work]:
    """Read a list of works, whose format is told by its content. It may be gzip or xz."""
    with open_bytes(path) as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path.name} holds more than 1 GB of text. Split it into smaller files.")
    rows = iter(_rows(data, path.name))
    if (first := next(rows, None)) is None:
        raise BadInput(f"{path.name} lists no papers. Export it again.")
    yield to_work(first)
    yield from map(to_work, rows)


def is_exported_list(path: Path) -> bool:
    """Whether a file is RIS or BibTeX, so that a fault in it does not make it a paper."""
    with open_bytes(path) as file:
        data = file.read(2000)
    try:
        start = decode(data, path.name)
    except BadInput:  # A packed LaTeX project, for one.
        return False
    return bool(FIRST_TAG.search(start) or _BIBTEX_ENTRY.match(start))


def work_of(paper: Paper) -> Work:
    """A paper's title, abstract, date and arXiv id as a Work. The library gives it an id."""
    dated = {"date": paper.date, "arxiv_id": paper.arxiv_id}
    return to_work({"title": paper.title, "abstract": paper.abstract, **dated})


def _rows(data: bytes, name: str) -> Iterable[Mapping[str, Any]]:
    if is_workbook(data):
        return read_table(data, name, ["|".join(FIELDS["title"])])
    text = decode(data, name)
    if not (start := text.lstrip()[:1]):
        return []
    suffixes = set(Path(name.lower()).suffixes)
    is_table = bool(suffixes & {".csv", ".tsv"})
    if FIRST_TAG.search(text[:2000]) or ".ris" in suffixes:
        return ris_rows(text, name)
    if start in "{[" or (suffixes & {".json", ".jsonl"} and start != "<"):
        return _json_rows(text, name)
    if start == "<":
        return acl_rows(text, name)
    if not is_table and _BIBTEX_ENTRY.search(text):
        from graphmind.core.library.formats.bibtex import bibtex_rows

        return bibtex_rows(text, name)
    if _FIELD_A_ROW.search(text[:20_000]):
        raise BadInput(f"{name} has one field a row. In Embase, export CSV with fields by column.")
    # Prose with a line that says "Title" must not pass for a table of one column.
    second = [] if is_table else [FIELDS["abstract"] + FIELDS["year"] + FIELDS["authors"]]
    return read_table(data, name, ["|".join(names) for names in [FIELDS["title"], *second]])


def _json_rows(text: str, name: str) -> Iterator[dict[str, Any]]:
    """Read JSON Lines, one array, or an object that wraps the array, as ML Anthology's does."""
    decoder, gap, at = json.JSONDecoder(strict=False), re.compile(r"[\s\ufeff]*"), 0
    while (start := gap.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, at = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            line = text.count("\n", 0, start) + 1
            fault = getattr(error, "lineno", line)
            where = f" at line {fault}" if fault > line + 1 else ""
            raise BadInput(
                f"{name}, line {line}: the JSON that starts here is broken or cut short{where}. "
                "Mend it and import the file again."
            ) from error
        if isinstance(value, dict):
            wrapped = (value[key] for key in _LISTS if key in value and "title" not in value)
            value = next(wrapped, [value])
        if not isinstance(value, list) or not all(isinstance(row, dict) for row in value):
            line = text.count("\n", 0, start) + 1
            raise BadInput(f"{name}, line {line}: expected one JSON object for each paper.")
        yield from value
