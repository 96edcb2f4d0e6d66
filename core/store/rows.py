"""Reads and writes one paper's rows, inside the caller's transaction."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.differences import Differences
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.privacy.evidence_only import visible
from graphmind.core.records.assessment import Assessment
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import RelatedWork
from graphmind.core.records.paper import Paper
from graphmind.core.support.errors import BadInput, StorageFailed
from graphmind.core.support.record import Record, first_problem
from graphmind.core.support.text import fold

RECORD_COLUMNS: dict[str, type[Record]] = {
    "choices": Choices,
    "as_read": Paper,
    "extracted": PaperGraph,
    "found": RelatedWork,
    "differences": Differences,
}
_LIGATURE = re.compile("f+[il]?")
_LIST_TITLE = """
    INSERT INTO titles VALUES (:id, :name, :title, :key, :is_full_text) ON CONFLICT DO UPDATE
    SET name = :name, title = :title, key = :key, is_full_text = :is_full_text
"""


def load(db: sqlite3.Connection, id_: str) -> Dossier:
    """The paper as it is stored, whatever its policy hides."""
    row = db.execute("SELECT * FROM papers WHERE id = ?", (id_,)).fetchone()
    if row is None:
        raise BadInput("That paper is not in the workspace. It may have been deleted.")
    with damage_reported(row["file_name"]):
        records = {
            name: _parsed(kind, row[name]) for name, kind in RECORD_COLUMNS.items() if row[name]
        }
        runs = [_parsed(Assessment, run) for run in _runs(db, id_)]
        return Dossier(**dict(row) | records | {"assessments": runs})


def stored_json(db: sqlite3.Connection, id_: str) -> dict[str, Any]:
    """The paper's columns with their records parsed, and its assessments as JSON text."""
    row = db.execute("SELECT * FROM papers WHERE id = ?", (id_,)).fetchone()
    records = {name: json.loads(row[name]) for name in RECORD_COLUMNS if row[name]}
    return {**dict(row), **records, "assessments": _runs(db, id_)}


def _runs(db: sqlite3.Connection, id_: str) -> list[str]:
    select = "SELECT assessment FROM assessments WHERE paper_id = ? ORDER BY rowid"
    return [run for (run,) in db.execute(select, (id_,))]


@lru_cache(maxsize=48)  # Every click loads the paper, and changes one record at most.
def _parsed(kind: type[Record], stored: str) -> Record:
    return kind.model_validate_json(stored)


def insert(db: sqlite3.Connection, dossier: Dossier, content: bytes) -> bool:
    """Add a paper with its file and its runs. False if it is there already."""
    row = _columns(dossier, *Dossier.model_fields.keys() - {"assessments"})
    names, values = ", ".join(row), ", ".join(f":{name}" for name in row)
    insert = f"INSERT INTO papers ({names}) VALUES ({values}) ON CONFLICT DO NOTHING"
    if new := bool(db.execute(insert, row).rowcount):
        db.execute("INSERT INTO files VALUES (?, ?)", (dossier.id, content))
        replace_runs(db, dossier)
        _list(db, dossier)
    return new


def update(db: sqlite3.Connection, dossier: Dossier, *names: str) -> None:
    """Write these fields of a paper, and its row in the list of papers."""
    row = _columns(dossier, *names)
    assignments = ", ".join(f"{name} = :{name}" for name in row)
    db.execute(f"UPDATE papers SET {assignments} WHERE id = :id", row | {"id": dossier.id})
    _list(db, dossier)


def title_key(title: str) -> str:
    """The same for two spellings of a title, even if one has lost its ligatures in a PDF."""
    return _LIGATURE.sub("", fold(title))


def list_title(
    db: sqlite3.Connection, id_: str, name: str, title: str, *, is_full_text: bool
) -> None:
    row = {"id": id_, "name": name, "title": title, "is_full_text": is_full_text}
    db.execute(_LIST_TITLE, row | {"key": title_key(title)})


def append_run(db: sqlite3.Connection, id_: str, run: Assessment) -> None:
    db.execute("INSERT INTO assessments VALUES (?, ?)", (id_, run.model_dump_json()))


def replace_runs(db: sqlite3.Connection, dossier: Dossier) -> None:
    db.execute("DELETE FROM assessments WHERE paper_id = ?", (dossier.id,))
    for run in dossier.assessments:
        append_run(db, dossier.id, run)


@contextmanager
def damage_reported(what: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        cause = first_problem(error) if isinstance(error, ValidationError) else error
        raise StorageFailed(f"The stored copy of {what} is damaged: {cause}.") from error


def _list(db: sqlite3.Connection, dossier: Dossier) -> None:
    paper = dossier.paper
    list_title(db, dossier.id, dossier.name, paper.title, is_full_text=bool(paper.sections))


def _columns(dossier: Dossier, *names: str) -> dict[str, Any]:
    plain = dossier.model_dump(mode="json", include=set(names) - set(RECORD_COLUMNS))
    records = {name: getattr(dossier, name) for name in names if name in RECORD_COLUMNS}
    records["overview"] = visible(dossier).overview()
    return plain | {name: record and record.model_dump_json() for name, record in records.items()}
