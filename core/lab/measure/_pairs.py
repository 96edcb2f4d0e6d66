"""Submissions beside an earlier work that a reviewer named, or beside an unrelated one."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from graphmind.core import reading
from graphmind.core.lab.measure._prior_art import files_in
from graphmind.core.records.paper import Paper
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.record import Record

Kind = Literal["objection", "named", "unrelated"]
Json = dict[str, Any]

# In this order a run that is cut short is still balanced.
_KINDS: tuple[Kind, ...] = ("objection", "named", "unrelated", "objection", "named") * 10


class Pair(Record):
    kind: Kind
    paper_id: str
    work_id: str
    paper: Paper
    earlier: Paper  # With its body where the data has it.
    said: str  # The reviewer's sentences, for reading the answers. Never an input.


def sample_pairs(data: Path, split: str = "dev") -> list[Pair]:
    """Twenty overlap objections, twenty other named works and ten unrelated works."""
    rows = [r for r in read_jsonl(data / "prior-art" / "named.jsonl.xz") if r["split"] == split]
    random.Random(0).shuffle(rows)
    papers = iter(rows)  # Shared, so that no paper is used twice.
    chosen = [(kind, *_next_pair(papers, kind)) for kind in _KINDS]
    texts = _texts(data, {named["work"] for _, _, named in chosen})
    return [
        Pair(
            kind=kind,
            paper_id=row["id"],
            work_id=named["work"],
            paper=Paper(title=row["title"], abstract=row["abstract"]),
            earlier=texts[named["work"]],
            said=" ".join(said for m in named["mentions"] for said in m["said"]),
        )
        for kind, row, named in chosen
    ]


def _next_pair(papers: Iterator[Json], kind: Kind) -> tuple[Json, Json]:
    """An unrelated work is one that was named for another paper, drawn at random."""
    row, named = next(
        (row, named)
        for row in papers
        for named in islice(row["named"], 1)
        if named["in_library"] and named["earlier"] is not False
        if (named["relation"] == "overlap") == (kind == "objection")
    )
    return (next(papers), named | {"mentions": []}) if kind == "unrelated" else (row, named)


def _texts(data: Path, wanted: set[str]) -> dict[str, Paper]:
    works = (row for path in files_in(data / "library") for row in read_jsonl(path))
    texts = {
        w["id"]: Paper(title=w["title"], abstract=w["abstract"]) for w in works if w["id"] in wanted
    }
    for body in read_jsonl(data / "prior-art" / "bodies.jsonl.xz"):
        if body["work"] in wanted:
            whole = reading.read_bytes(body["text"].encode(), "body.md")
            texts[body["work"]] = texts[body["work"]].but(sections=whole.sections)
    return texts
