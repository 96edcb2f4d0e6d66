"""The leaderboards in the workspace, and votes brought in from a file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from graphmind.core.benchmark.ratings import strengths_of
from graphmind.core.benchmark.tournament.vote_files import revise
from graphmind.core.benchmark.tournament.votes import read_matches, without_copy_number
from graphmind.core.records.matches import Board, Match
from graphmind.core.store import matches as stored
from graphmind.core.store.workspace import Workspace


class ImportedVotes(NamedTuple):
    matches: list[Match]  # All that the file has.
    new: int
    withdrawn: int  # Votes of an earlier version of the file, which this one corrects.


def boards() -> list[Board]:
    """The one with the latest match first."""
    return stored.boards(Workspace())


def matches_on(board: Board) -> list[Match]:
    return stored.matches_on(Workspace(), board)


def delete_board(board: Board) -> None:
    stored.delete_board(Workspace(), board)


def import_votes(content: bytes, name: str, is_correction: bool | None = None) -> ImportedVotes:
    """All or nothing. `is_correction` answers the question that CorrectedOrMore raises."""
    matches, workspace = read_matches(content, name), Workspace()
    by_board: dict[tuple[str, str, str], list[Match]] = defaultdict(list)
    for match in matches:
        by_board[match.tournament, match.judge, match.model].append(match)
    saved, withdrawn = list[Match](), list[Match]()
    for incoming in by_board.values():
        strengths_of(incoming)  # Votes that cannot be rated are refused before any is stored.
        known = stored.matches_on(workspace, incoming[0].board)
        rows = [match for match in incoming if not match.id]
        revision = revise(rows, known, without_copy_number(name), is_correction)
        saved += [*_exported(incoming, known), *revision.saved]
        withdrawn += revision.withdrawn
    return ImportedVotes(matches, stored.save_matches(workspace, saved, withdrawn), len(withdrawn))


def _exported(incoming: Sequence[Match], known: Sequence[Match]) -> Iterator[Match]:
    """Rows with ids. One that is already stored keeps what the file lacks, and may be corrected."""
    by_id = {match.id: match for match in known}
    for match in (match for match in incoming if match.id):
        if (old := by_id.get(match.id)) is None:
            yield match
        elif _outcome(old) != _outcome(match):
            yield replace(match, inputs=old.inputs, voter=old.voter, file=old.file)


def _outcome(match: Match) -> tuple[str, ...]:
    return match.paper, match.metric, match.left, match.right, match.winner
