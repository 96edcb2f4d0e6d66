"""How well the reference check tells wrong entries from real ones, and how often it cries wolf.

Both are measured offline, against the data's library alone.
"""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._prior_art import reference_library, rows_of
from graphmind.core.lab.measure._reference_strings import unseen_lists
from graphmind.core.library import Library
from graphmind.core.pipeline.references import check_references
from graphmind.core.reading import read_markdown, read_path
from graphmind.core.reading.latex.bib_file import read_bib_file
from graphmind.core.records.neighbours import ReferenceCheck
from graphmind.core.records.paper import Reference

Row = dict[str, Any]
_SUBMISSIONS = ("iclr2026-submissions", "iclr2026-more-submissions", "older-anonymous-submissions")


def measure(data: Path) -> list[Figure]:
    with reference_library(data) as library:
        return figures(data, library)


def figures(data: Path, library: Library) -> list[Figure]:
    found: list[Figure] = []
    for name, rows in labelled_sets(data).items():
        found += labelled_figures(name, rows, library)
    for name in _SUBMISSIONS:
        papers = (read_markdown(row["text"]) for row in rows_of(data / "reviews", name))
        found += list_figures(name, [paper.references for paper in papers], library)
    found += list_figures("Unseen papers", list(unseen_lists(data)), library)
    pdfs = map(read_path, sorted((data / "papers").rglob("*.pdf")))
    return found + list_figures("PDFs", [paper.references for paper in pdfs], library)


def labelled_sets(data: Path) -> dict[str, list[Row]]:
    """HALLMARK's splits. It has none for training, so dev is halved by the last digit of the id."""
    sets: dict[str, list[Row]] = {}
    for row in rows_of(data / "gold", "references-hallmark"):
        name = row["split"]
        if name == "dev_public":
            name = "dev, held-out half" if int(row["id"][-1], 16) % 2 else "dev, working half"
        sets.setdefault(name, []).append(row)
    return sets


def as_bib(rows: Sequence[Row]) -> bytes:
    """The entries' types and fields, and nothing that gives the label away."""

    def entry(row: Row) -> str:
        fields = ",\n".join(f"  {name} = {{{value}}}" for name, value in row["fields"].items())
        return f"@{row['type']}{{{row['id']},\n{fields}\n}}\n"

    return "\n".join(map(entry, rows)).encode()


def labelled_figures(name: str, rows: Sequence[Row], library: Library) -> Iterator[Figure]:
    checks = _checks(read_bib_file(as_bib(rows), name), library)
    real = [check for row, check in zip(rows, checks, strict=True) if row["real"]]
    wrong = [check for row, check in zip(rows, checks, strict=True) if not row["real"]]
    for what, outcomes, target in (
        ("wrong entries found (lower is better)", [c.state == "found" for c in wrong], 0.1),
        ("wrong entries flagged", [c.needs_a_look for c in wrong], None),
        ("real entries flagged (lower is better)", [c.needs_a_look for c in real], 0.03),
        ("real entries found", [c.state == "found" for c in real], 0.7),
    ):
        if outcomes:
            yield _share(f"{name}: {what}", outcomes, target)


def list_figures(name: str, lists: Sequence[Sequence[Reference]], library: Library) -> list[Figure]:
    """Flags on real papers' own lists, where most are false alarms."""
    start = time.process_time()
    papers = [_checks(references, library) for references in lists if references]
    seconds = (time.process_time() - start) / len(papers)
    flagged = [any(check.needs_a_look for check in checks) for checks in papers]
    entries = [check for checks in papers for check in checks]
    return [
        _share(f"{name}: papers with a flag (lower is better)", flagged, 1 / 3),
        _share(f"{name}: entries flagged (lower is better)", [c.needs_a_look for c in entries]),
        _share(f"{name}: entries found", [check.state == "found" for check in entries]),
        Figure(name=f"{name}: CPU seconds a paper", value=seconds),
    ]


def _checks(references: Sequence[Reference], library: Library) -> list[ReferenceCheck]:
    return [checked.check for checked in check_references(references, [library]).entries]


def _share(name: str, outcomes: Sequence[bool], target: float | None = None) -> Figure:
    note = f"{sum(outcomes)} of {len(outcomes)}"
    return Figure(name=name, value=sum(outcomes) / len(outcomes), target=target, note=note)
