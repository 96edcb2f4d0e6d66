"""The user's papers, with their edits, assessments and the log of what left the machine."""

import datetime as dt
import hashlib
import json
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.differences import Differences
from graphmind.core.dossier.dossier import Dossier, Overview
from graphmind.core.privacy.evidence_only import visible, visible_request
from graphmind.core.privacy.gate import SentRequest
from graphmind.core.records.assessment import Assessment
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy
from graphmind.core.store import requests as request_log
from graphmind.core.store import rows
from graphmind.core.store.database import Database
from graphmind.core.support.content_id import code_id
from graphmind.core.support.errors import BadInput, Cancelled, Conflict, StorageFailed
from graphmind.core.support.settings import EngineName, home


def paper_id(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def new_dossier(content: bytes, file_name: str, **fields: Any) -> Dossier:
    now = dt.datetime.now(dt.UTC)
    read_by = code_id() if fields.get("as_read") else ""
    return Dossier(id=paper_id(content), file_name=file_name, added=now, read_by=read_by, **fields)


class Workspace:
    def __init__(self, path: Path | None = None) -> None:
        self.database = Database(path or home() / "workspace.db")

    def overviews(self) -> list[Overview]:
        """The newest first."""
        with self.database.reading() as db:
            listed = db.execute("SELECT overview FROM papers ORDER BY rowid DESC").fetchall()
        with rows.damage_reported("the list of papers"):
            return [Overview.model_validate_json(row["overview"]) for row in listed]

    def __contains__(self, id_: str) -> bool:
        with self.database.reading() as db:
            return db.execute("SELECT 1 FROM papers WHERE id = ?", (id_,)).fetchone() is not None

    def get(self, id_: str) -> Dossier:
        """The paper as its policy lets it be seen."""
        with self.database.reading() as db:
            return visible(rows.load(db, id_))

    def file(self, id_: str) -> bytes:
        with self.database.reading() as db:
            row = db.execute("SELECT content FROM files WHERE paper_id = ?", (id_,)).fetchone()
        return bytes(row["content"]) if row else b""

    def add(self, dossier: Dossier, content: bytes, requests: Sequence[SentRequest] = ()) -> bool:
        """False, with nothing changed, if the paper is there already."""
        with self.database.writing() as db:
            if not rows.insert(db, dossier, content):
                return False
            for request in requests:
                request_log.append(db, dossier.id, request)
        return True

    def add_run(self, dossier: Dossier, content: bytes) -> None:
        """Store a paper that a batch assessed. If it is there already, this is its latest run."""
        if self.add(dossier, content):
            return
        results = {
            name: getattr(dossier, name) for name in ("as_read", "read_by", "extracted", "found")
        }
        with self.database.writing() as db:
            for assessment in dossier.assessments:
                rows.append_run(db, dossier.id, assessment)
            stored = rows.load(db, dossier.id)
            if stored.revision == 0:  # No reviewer has chosen its policy, so it follows the run.
                policy = dossier.choices.policy.but(sharing=stored.choices.policy.sharing)
                results["choices"] = stored.choices.but(policy=policy)
            _update(db, stored, error="", **results)

    def choose(self, id_: str, revision: int, choices: Choices) -> Dossier:
        """Replace the reviewer's choices, unless they have changed since `revision`."""

        def replace(stored: Dossier) -> Choices:
            if stored.revision != revision:
                raise Conflict("This paper was changed in another tab.")
            return choices

        return self.change_choices(id_, replace)

    def change_choices(self, id_: str, change: Callable[[Dossier], Choices]) -> Dossier:
        """Save the choices that `change` makes of the paper as it stands, in one transaction."""
        with self.database.writing() as db:
            shown = visible(stored := rows.load(db, id_))
            if (choices := change(shown)) is shown.choices:
                return shown
            return _update(db, stored, choices=choices, revision=stored.revision + 1)

    def record(self, id_: str, assessment: Assessment | None = None, **results: Any) -> Dossier:
        """Save what the pipeline found: `as_read`, `extracted`, `found` or `error`."""
        with self.database.writing() as db:
            if assessment:
                rows.append_run(db, id_, assessment)
            return _update(db, rows.load(db, id_), **results)

    def change_differences(self, id_: str, change: Callable[[Differences], Differences]) -> None:
        with self.database.writing() as db:
            stored = rows.load(db, id_)
            _update(db, stored, differences=change(stored.differences))

    def delete(self, id_: str) -> None:
        with self.database.writing() as db:
            try:
                paper = rows.load(db, id_).paper
            except (BadInput, StorageFailed):  # One that is damaged must still be deletable.
                paper = Paper(title="")
            request_log.forget(db, id_, paper)
            db.execute("DELETE FROM papers WHERE id = ?", (id_,))

    def queued(self) -> dict[str, EngineName]:
        """The engine of each assessment that was asked for and has not ended, by paper."""
        with self.database.reading() as db:
            return dict(map(tuple, db.execute("SELECT paper_id, engine FROM queue ORDER BY rowid")))

    def enqueue(self, id_: str, engine: EngineName) -> None:
        with self.database.writing() as db:
            db.execute("INSERT OR REPLACE INTO queue VALUES (?, ?)", (id_, engine))

    def dequeue(self, id_: str) -> None:
        with self.database.writing() as db:
            db.execute("DELETE FROM queue WHERE paper_id = ?", (id_,))

    def stages(self, id_: str) -> dict[str, str]:
        with self.database.reading() as db:
            kept = db.execute("SELECT inputs, result FROM stages WHERE paper_id = ?", (id_,))
            return {row["inputs"]: row["result"] for row in kept}

    def keep_stages(self, id_: str, stages: Mapping[str, str]) -> None:
        """Store these stages in place of those that the paper had."""
        with self.database.writing() as db:
            db.execute("DELETE FROM stages WHERE paper_id = ?", (id_,))
            kept = [(id_, inputs, result) for inputs, result in stages.items()]
            db.executemany("INSERT INTO stages VALUES (?, ?, ?)", kept)

    def log_request(self, id_: str | None, request: SentRequest) -> None:
        with self.database.writing() as db:
            request_log.append(db, id_, request)

    def log_under(self, id_: str, policy: Policy, request: SentRequest) -> None:
        """Log a request, unless the paper is gone or no longer allows what `policy` did."""
        with self.database.writing() as db:
            row = db.execute("SELECT choices FROM papers WHERE id = ?", (id_,)).fetchone()
            if not row or _policy(row).sharing != policy.sharing:
                raise Cancelled("What may be shared has changed since this work began.")
            request_log.append(db, id_, request)

    def requests(self, id_: str | None = None) -> list[SentRequest]:
        """What was sent about one paper, or else all that left this machine."""
        select = """
            SELECT request, json_extract(overview, '$.name') AS name,
                json_extract(choices, '$.policy.evidence_only') AS hide
            FROM requests LEFT JOIN papers ON papers.id = paper_id
            WHERE :id IS NULL OR paper_id = :id ORDER BY requests.rowid
        """
        with self.database.reading() as db:
            logged = db.execute(select, {"id": id_}).fetchall()
        with rows.damage_reported("the log of requests"):
            return [sent for sent in map(_request, logged) if id_ or not sent.imported]


def _policy(row: sqlite3.Row) -> Policy:
    return Policy(**json.loads(row["choices"])["policy"])


def _request(row: sqlite3.Row) -> SentRequest:
    request = SentRequest.model_validate_json(row["request"])
    request = request.but(paper=row["name"] or request.paper)
    return visible_request(request) if row["hide"] else request


def submission_date(db: sqlite3.Connection, id_: str) -> dt.date | None:
    row = db.execute("SELECT choices FROM papers WHERE id = ?", (id_,)).fetchone()
    return _policy(row).date if row else None


def set_submission_date(
    db: sqlite3.Connection, id_: str, old: dt.date | None, new: dt.date | None
) -> bool:
    """False, with nothing changed, unless the paper's date is `old`."""
    stored = rows.load(db, id_)
    if stored.choices.policy.date != old:
        return False
    choices = stored.choices.but(policy=stored.choices.policy.but(date=new))
    _update(db, stored, choices=choices, revision=stored.revision + 1)
    return True


def _update(db: sqlite3.Connection, stored: Dossier, **changes: Any) -> Dossier:
    """Save changes to a paper, and return it as its policy lets it be seen."""
    rows.update(db, dossier := stored.but(**changes), *changes)
    return visible(dossier)
