"""Tells which rows of a file of votes are new, and which repeat or correct an earlier file's."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from graphmind.core.records.matches import Match
from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import fingerprint

Vote = tuple[str, ...]


class CorrectedOrMore(BadInput):
    """A file has the name of an earlier one, and other votes on the same pairs."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"A file called {name} was imported before, with other votes on the same pairs. "
            "Is this one a corrected version of it, or does it hold further votes?"
        )


class Revision(NamedTuple):
    saved: list[Match]
    withdrawn: list[Match]  # What an earlier version of the file had, and this one has not.


def revise(
    rows: Sequence[Match], known: Sequence[Match], name: str, is_correction: bool | None
) -> Revision:
    """What a file's rows without ids do to one board. Equal rows are separate votes.

    Raises CorrectedOrMore where only the user can tell, and `is_correction` is None.
    """
    earlier: dict[Vote, list[Match]] = defaultdict(list)
    for match in _superseded(rows, known, name, is_correction):
        earlier[_vote(match, match.voter)].append(match)
    file, saved = f"{fingerprint(name)}-{uuid.uuid4().hex[:8]}", []
    for number, row in enumerate(rows):
        same = earlier.get(_vote(row, row.voter)) or earlier.get(_vote(row, ""))
        saved.append(replace(row, id=same.pop().id if same else f"{file}{number}", file=file))
    return Revision(saved, [match for left_over in earlier.values() for match in left_over])


def _superseded(
    rows: Sequence[Match], known: Sequence[Match], name: str, is_correction: bool | None
) -> Iterator[Match]:
    """The stored votes of which these rows are a later version.

    Those are an earlier file's, if these rows hold them all, and a named judge's on the same
    papers and pairs. Any other file of the same name needs the user's word.
    """
    files: dict[tuple[str, str], list[Match]] = defaultdict(list)
    for match in (match for match in known if match.file):
        files[match.file, match.voter].append(match)
    unused = Counter(_vote(row, voter) for row in rows for voter in {row.voter, ""})
    asked = {_vote(row, row.voter)[:-1] for row in rows}
    doubtful: dict[str, list[Match]] = defaultdict(list)
    settled = set()
    for (file, voter), matches in sorted(files.items(), key=lambda item: -len(item[1])):
        votes = Counter(_vote(match, voter) for match in matches)
        again = [match for match in matches if _vote(match, voter)[:-1] in asked]
        if all(unused[vote] >= count for vote, count in votes.items()):
            unused.subtract(votes)
            settled.add(voter)
            yield from matches
        elif voter and all(match.paper for match in again):
            yield from again
        elif again and file.startswith(fingerprint(name)):
            doubtful[file] += matches
    choices = [matches for matches in doubtful.values() if matches[0].voter not in settled]
    if choices and is_correction is None:
        raise CorrectedOrMore(name)
    if choices and is_correction:  # Of several judges' files of this name, the most alike.
        yield from max(choices, key=lambda each: sum(unused[_vote(m, m.voter)] > 0 for m in each))


def _vote(match: Match, voter: str) -> Vote:
    """Who was asked what, and last, their answer."""
    return voter, match.paper, match.metric, match.left, match.right, match.winner
