"""Casting a blind vote, and taking one back."""

import uuid
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from graphmind.core.chair.opinions import Opinion
from graphmind.core.chair.voting.ballots import BOARD, Ballot, ballots_for, vote_id, votes_on
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.matches import Match, Winner
from graphmind.core.store import matches as stored
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import read_text, write_atomically
from graphmind.core.support.settings import home


class Ballots(NamedTuple):
    open: list[Ballot]
    cast: list[Ballot]  # The latest last.


def ballots(paper_id: str, entries: Sequence[Opinion]) -> Ballots:
    offered = ballots_for(entries)
    cast = {ballot.key: ballot for ballot, _ in _own_votes(paper_id, offered)}
    return Ballots([ballot for ballot in offered if ballot.key not in cast], list(cast.values()))


def vote(dossier: Dossier, ballot: Ballot, winners: Mapping[str, Winner], why: str) -> None:
    """`winners` is by metric, and may leave some out. A second vote on a ballot is ignored."""
    if _own_votes(dossier.id, [ballot]):
        return
    if not winners:
        raise BadInput("Choose A, Tie or B for at least one of the five.")
    stored.save_matches(Workspace(), votes_on(ballot, dossier, winners, why.strip(), _voter()))


def take_back(paper_id: str, ballot: Ballot) -> None:
    ids = [match.id for _, match in _own_votes(paper_id, [ballot])]
    stored.delete_matches(Workspace(), BOARD, ids)


def _own_votes(paper_id: str, offered: Sequence[Ballot]) -> list[tuple[Ballot, Match]]:
    """Each with its ballot. One that came back from an export is known by its id alone."""
    voter, by_key = _voter(), {key: ballot for ballot in offered for key in ballot.keys}
    return [
        (ballot, match)
        for match in stored.matches_about(Workspace(), BOARD, paper_id)
        for key, ballot in by_key.items()
        if match.inputs == key or match.id == vote_id(voter, paper_id, key, match.metric)
    ]


def _voter() -> str:
    """A random name for this workspace's user, so that several people's votes can be merged."""
    if not (path := home() / "voter").exists():
        write_atomically(path, uuid.uuid4().hex.encode())
    return read_text(path)
