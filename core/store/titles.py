"""Finds papers by their titles and forums, without loading any."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from graphmind.core.store.rows import title_key
from graphmind.core.store.workspace import Workspace

_CANDIDATES = """
    SELECT id, title, ifnull(
        json_extract(choices, '$.abstract'), ifnull(json_extract(as_read, '$.abstract'), '')
    ), is_full_text
    FROM papers JOIN titles ON paper_id = id
    WHERE id IN (
        SELECT paper_id FROM titles WHERE key IN (SELECT value FROM json_each(:keys))
        UNION SELECT paper_id FROM reviews WHERE forum IN (SELECT value FROM json_each(:forums))
    )
    ORDER BY papers.rowid
"""
_LATE_FULL_TEXTS = """
    SELECT bare.paper_id, whole.paper_id FROM titles bare JOIN titles whole USING (key)
    WHERE key IN (SELECT key FROM titles WHERE key != '' GROUP BY key HAVING count(*) = 2)
        AND whole.is_full_text AND NOT bare.is_full_text
        AND EXISTS (SELECT 1 FROM reviews WHERE paper_id = bare.paper_id)
        AND NOT EXISTS (SELECT 1 FROM reviews WHERE paper_id = whole.paper_id)
"""


class KnownPaper(NamedTuple):
    id: str
    title: str
    abstract: str
    is_full_text: bool  # Its title was read from a file, and may have lost a ligature.


def names(workspace: Workspace) -> dict[str, str]:
    """Every paper's name by its id, the newest first."""
    with workspace.database.reading() as db:
        return dict(map(tuple, db.execute("SELECT paper_id, name FROM titles ORDER BY rowid DESC")))


def all_titles(workspace: Workspace) -> list[str]:
    with workspace.database.reading() as db:
        return [title for (title,) in db.execute("SELECT title FROM titles")]


def candidates(
    workspace: Workspace, titles: Iterable[str], forums: Iterable[str] = ()
) -> list[KnownPaper]:
    """The papers that may have one of these titles, or have a review from one of these forums."""
    wanted = {
        "keys": json.dumps([*filter(None, map(title_key, titles))]),
        "forums": json.dumps([*filter(None, forums)]),
    }
    with workspace.database.reading() as db:
        return [KnownPaper(*row) for row in db.execute(_CANDIDATES, wanted)]


def unread(workspace: Workspace) -> list[str]:
    """The ids of the files that have no title yet, as they still wait to be read."""
    with workspace.database.reading() as db:
        select = "SELECT id FROM papers WHERE as_read IS NULL AND error = ''"
        return [id_ for (id_,) in db.execute(select)]


def late_full_texts(workspace: Workspace) -> dict[str, str]:
    """For each paper whose full text was added after its reviews, the id of that full text."""
    with workspace.database.reading() as db:
        return dict(map(tuple, db.execute(_LATE_FULL_TEXTS)))
