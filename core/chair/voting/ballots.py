"""Blind A/B votes on the rationales about a paper."""

import random
from collections.abc import Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from graphmind.core.chair.opinions import Opinion
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.matches import YOUR_PAPERS, Board, Match, Winner
from graphmind.core.support.record import fingerprint

BOARD = Board(tournament=YOUR_PAPERS, judge="people")


class Ballot(NamedTuple):
    left: Opinion
    right: Opinion

    @property
    def key(self) -> str:
        """The same whichever is shown first, and after a reviewer has revised their review."""
        return self.keys[0]

    @property
    def keys(self) -> list[str]:
        """One for each version of the two texts, the first versions' first."""
        pairs = product(self.left.versions, self.right.versions)
        return [fingerprint(sorted(pair)) for pair in pairs]


def ballots_for(entries: Sequence[Opinion]) -> list[Ballot]:
    """Each pair of rationales once. Their order and sides look random, but survive a reload."""
    ballots: dict[str, Ballot] = {}
    for one, other in combinations([entry for entry in entries if entry.can_be_judged], 2):
        key = Ballot(one, other).key
        if one.player != other.player and one.text != other.text:
            ballots.setdefault(key, Ballot(*random.Random(key).sample([one, other], 2)))
    return [ballots[key] for key in sorted(ballots)]


def vote_id(voter: str, paper_id: str, ballot_key: str, metric: str) -> str:
    """One person's vote has one id, however often it is cast or imported."""
    return fingerprint(voter, paper_id, ballot_key, metric)


def votes_on(
    ballot: Ballot, dossier: Dossier, winners: Mapping[str, Winner], why: str, voter: str
) -> list[Match]:
    left, right = ballot
    return [
        Match(
            tournament=BOARD.tournament,
            id=vote_id(voter, dossier.id, ballot.key, metric),
            left=left.player,
            right=right.player,
            winner=winner,
            metric=metric,
            paper=dossier.id,
            title=dossier.name,
            explanation=why,
            left_words=left.words,
            right_words=right.words,
            inputs=ballot.key,
        )
        for metric, winner in winners.items()
    ]
