"""The leaderboards in the workspace, and votes brought in from a file."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from graphmind.core.benchmark.ratings import strengths_of
from graphmind.core.benchmark.tournament.votes import read_matches
from graphmind.core.records.matches import Board, Match
from graphmind.core.store import matches as stored
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.record import fingerprint

Outcome = tuple[str, ...]


def boards() -> list[Board]:
    """The one with the latest match first."""
    return stored.boards(Workspace())


def matches_on(board: Board) -> list[Match]:
    return stored.matches_on(Workspace(), board)


def delete_board(board: Board) -> None:
    stored.delete_board(Workspace(), board)


def import_votes(content: bytes, name: str) -> tuple[list[Match], int]:
    """The file's matches, and how many of them were new."""
    matches, workspace = read_matches(content, name), Workspace()
    by_board: dict[tuple[str, str, str], list[Match]] = defaultdict(list)
    for match in matches:
        by_board[match.tournament, match.judge, match.model].append(match)
    changes = []
    for incoming in by_board.values():
        strengths_of(incoming)  # Votes that cannot be rated are refused before any is stored.
        known = stored.matches_on(workspace, incoming[0].board)
        changes += [_exported(incoming, known), _without_ids(incoming, known, name)]
    return matches, stored.save_matches(workspace, chain.from_iterable(changes))


def _exported(incoming: Sequence[Match], known: Sequence[Match]) -> Iterator[Match]:
    """Rows with ids. One that is already stored keeps what the file lacks, and may be corrected."""
    by_id = {match.id: match for match in known}
    for match in (match for match in incoming if match.id):
        if (old := by_id.get(match.id)) is None:
            yield match
        elif _outcome(old) != _outcome(match):
            yield replace(match, inputs=old.inputs)


def _without_ids(incoming: Sequence[Match], known: Sequence[Match], name: str) -> Iterator[Match]:
    """Rows without ids, less those that came with an earlier version of the same file.

    Equal rows are separate votes, so they are counted. An earlier file is a version of this one if
    it had the same name, or if this one holds all its rows. An id starts with its file's mark.
    """
    rows, mark = [match for match in incoming if not match.id], fingerprint(name)
    by_file: dict[str, Counter[Outcome]] = defaultdict(Counter)
    for match in known:
        if "-" in match.id:
            by_file[match.id.partition("-")[0]][_outcome(match)] += 1
    counted = Counter[Outcome]()
    for other, outcomes in by_file.items():
        if other == mark or outcomes <= Counter(filter(outcomes.get, map(_outcome, rows))):
            counted += outcomes
    version = uuid.uuid4().hex[:8]
    for number, match in enumerate(rows):
        if counted[outcome := _outcome(match)]:
            counted[outcome] -= 1
        else:
            yield replace(match, id=f"{mark}-{version}{number}")


def _outcome(match: Match) -> Outcome:
    return match.paper, match.metric, match.left, match.right, match.winner
