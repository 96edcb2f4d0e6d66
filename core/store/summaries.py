"""Keeps what was worked out from each paper's reviews, until the paper or its reviews change."""

import json
from collections.abc import Callable, Sequence

from graphmind.core.store.workspace import Workspace
from graphmind.core.support.content_id import code_id
from graphmind.core.support.record import fingerprint

_INPUTS = """
    SELECT id, revision, overview, read_by, group_concat(review),
        (SELECT count(*) FROM assessments WHERE paper_id = id)
    FROM papers JOIN reviews ON paper_id = id
    WHERE id IN (SELECT value FROM json_each(?)) GROUP BY id
"""
_KEPT = """
    SELECT inputs, summary FROM summaries
    WHERE paper_id IN (SELECT value FROM json_each(?)) AND kind = ?
"""
_KEEP = "INSERT OR REPLACE INTO summaries SELECT id, ?, ?, ? FROM papers WHERE id = ?"


def summaries(
    workspace: Workspace,
    kind: str,
    paper_ids: Sequence[str],
    work_out: Callable[[str], str],
    also_depends_on: object = None,
) -> list[str]:
    """What `work_out` makes of each paper that has reviews, given its id."""
    ids, common = json.dumps(paper_ids), (code_id(), also_depends_on)
    with workspace.database.reading() as db:
        inputs = {row["id"]: fingerprint(*row, common) for row in db.execute(_INPUTS, (ids,))}
        kept: dict[str, str] = dict(map(tuple, db.execute(_KEPT, (ids, kind))))
    fresh = [(kind, key, work_out(id_), id_) for id_, key in inputs.items() if key not in kept]
    if fresh:
        with workspace.database.writing() as db:
            db.executemany(_KEEP, fresh)
    kept |= {key: summary for _, key, summary, _ in fresh}
    return [kept[inputs[id_]] for id_ in paper_ids if id_ in inputs]
