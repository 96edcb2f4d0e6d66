"""Format 6 added a table of titles, and stores each step of Undo as a difference."""

import sqlite3
from typing import Any

from graphmind.core.dossier.edits import GraphEdits
from graphmind.core.dossier.experiment_edits import ExperimentEdits
from graphmind.core.dossier.history import History
from graphmind.core.dossier.neighbour_edits import NeighbourEdits
from graphmind.core.store import rows

_HISTORIES: dict[str, Any] = {
    "graph_edits": GraphEdits,
    "neighbour_edits": NeighbourEdits,
    "experiment_edits": ExperimentEdits,
}
_TITLES = """
    SELECT id, json_extract(overview, '$.name'),
        coalesce(json_extract(choices, '$.title'), json_extract(as_read, '$.title'), file_name),
        ifnull(json_array_length(as_read, '$.sections'), 0) > 0
    FROM papers
    WHERE json_valid(overview) AND json_valid(choices) AND json_valid(ifnull(as_read, '{}'))
    ORDER BY rowid
"""
_DAMAGED = "INSERT OR IGNORE INTO titles SELECT id, file_name, '', '', 0 FROM papers"


def list_titles(db: sqlite3.Connection) -> None:
    """A damaged paper is listed under its file's name, and reported when it is opened."""
    for id_, name, title, is_full_text in db.execute(_TITLES).fetchall():
        rows.list_title(db, id_, str(name or ""), str(title), is_full_text=is_full_text)
    db.execute(_DAMAGED)


def with_steps(choices: dict[str, Any]) -> dict[str, Any]:
    """A paper's choices, whose histories held a whole state for each step."""
    changed = {}
    for name, kind in _HISTORIES.items():
        if old := choices.get(name):
            back, on = (map(kind.model_validate, old.get(side, ())) for side in ("past", "future"))
            history = History[kind].of(kind(**old["now"]), reversed([*back]), on)  # type: ignore[valid-type]
            changed[name] = history.model_dump(mode="json")
    return choices | changed
