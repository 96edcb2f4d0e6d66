"""Judged matches, by tournament and judge."""

from collections.abc import Iterable
from dataclasses import replace

from pydantic import TypeAdapter

from graphmind.core.privacy.evidence_only import WITHHELD
from graphmind.core.records.matches import Board, Match
from graphmind.core.store.workspace import Workspace

_JSON = TypeAdapter(Match)
_ON_BOARD = "tournament = :tournament AND judge = :judge AND model = :model"
_SAVE = """
    INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?, (SELECT id FROM papers WHERE id = ?), ?)
"""


def boards(workspace: Workspace) -> list[Board]:
    """The one with the latest match first."""
    select = (
        "SELECT tournament, judge, model FROM matches GROUP BY 1, 2, 3 ORDER BY max(rowid) DESC"
    )
    with workspace.database.reading() as db:
        return [Board(**row) for row in db.execute(select)]


def matches_on(workspace: Workspace, board: Board) -> list[Match]:
    """A judge's explanation can quote a verdict, so it follows its paper's policy."""
    select = f"""
        SELECT match, paper_id IN (
            SELECT id FROM papers WHERE json_extract(choices, '$.policy.evidence_only')
        ) AS hide
        FROM matches WHERE {_ON_BOARD} ORDER BY rowid
    """
    with workspace.database.reading() as db:
        rows = db.execute(select, dict(board))
        matches = ((_JSON.validate_json(row["match"]), row["hide"]) for row in rows)
        return [
            replace(m, explanation=WITHHELD) if hide and m.explanation else m for m, hide in matches
        ]


def matches_about(workspace: Workspace, board: Board, paper_id: str) -> list[Match]:
    select = f"""
        SELECT match FROM matches INDEXED BY matches_by_paper
        WHERE paper_id = :paper AND {_ON_BOARD} ORDER BY rowid
    """
    with workspace.database.reading() as db:
        rows = db.execute(select, {**dict(board), "paper": paper_id})
        return [_JSON.validate_json(row["match"]) for row in rows]


def save_matches(
    workspace: Workspace, matches: Iterable[Match], withdrawn: Iterable[Match] = ()
) -> int:
    """How many were new. A match replaces the one with its id, and goes when its paper goes."""
    total = "SELECT count(*) FROM matches"
    rows = (
        (m.tournament, m.judge, m.model, m.id, m.paper, _JSON.dump_json(m).decode())
        for m in matches
    )
    with workspace.database.writing() as db:
        gone = ({**dict(match.board), "id": match.id} for match in withdrawn)
        db.executemany(f"DELETE FROM matches WHERE {_ON_BOARD} AND id = :id", gone)
        before = db.execute(total).fetchone()[0]
        db.executemany(_SAVE, rows)
        return int(db.execute(total).fetchone()[0] - before)


def delete_matches(workspace: Workspace, board: Board, ids: Iterable[str]) -> None:
    with workspace.database.writing() as db:
        rows = ({**dict(board), "id": id_} for id_ in ids)
        db.executemany(f"DELETE FROM matches WHERE {_ON_BOARD} AND id = :id", rows)


def delete_board(workspace: Workspace, board: Board) -> None:
    with workspace.database.writing() as db:
        db.execute(f"DELETE FROM matches WHERE {_ON_BOARD}", dict(board))
