"""Every pair of rationales, in both orders, on every metric: n(n-1)M matches a paper."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple, Protocol

from graphmind.core.chair.objections.named_works import Resolver
from graphmind.core.chair.opinions import Opinion
from graphmind.core.privacy.gate import Gate
from graphmind.core.records.matches import METRICS, Board, JudgeKind, Match, Winner
from graphmind.core.records.paper import Paper
from graphmind.core.store.matches import matches_on, save_matches
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.record import fingerprint


@dataclass(frozen=True)
class Case:
    """One paper, with one rationale from each player."""

    id: str
    entries: Sequence[Opinion]
    resolver: Resolver
    gate: Gate = Gate()

    @property
    def paper(self) -> Paper:
        return self.resolver.screen.paper


class Pairing(NamedTuple):
    metric: str
    left: Opinion
    right: Opinion


class Decision(NamedTuple):
    winner: Winner
    explanation: str


class Judge(Protocol):
    @property
    def kind(self) -> JudgeKind: ...

    @property
    def model(self) -> str: ...

    def version(self) -> str:
        """Changes whenever a decision might, so that stored ones are not kept."""

    def decide(self, case: Case, pairings: Sequence[Pairing]) -> Iterable[Decision]:
        """A decision for each pairing, in order. Those yielded before a failure are stored."""


def play(
    workspace: Workspace,
    tournament: str,
    judge: Judge,
    cases: Iterable[Case],
    on_progress: Callable[[float], object] = lambda papers: None,
) -> Board:
    """Judge what has not been judged yet. A rationale that has changed is judged again."""
    board = Board(tournament=tournament, judge=judge.kind, model=judge.model)
    judged = {match.id: match.inputs for match in matches_on(workspace, board)}
    version = judge.version()
    for done, case in enumerate(cases):
        due = [p for p in pairings(case) if judged.get(_id(case, p)) != _inputs(version, case, p)]
        matches = []
        try:
            for pairing, decision in zip(due, judge.decide(case, due), strict=True):
                matches.append(_match(board, version, case, pairing, decision))
                on_progress(done + len(matches) / len(due))
        finally:
            save_matches(workspace, matches)
        on_progress(done + 1)
    return board


def match_count(players: int) -> int:
    return players * (players - 1) * len(METRICS)


def pairings(case: Case) -> list[Pairing]:
    return [Pairing(metric, *pair) for metric in METRICS for pair in permutations(case.entries, 2)]


def _match(board: Board, version: str, case: Case, pairing: Pairing, decision: Decision) -> Match:
    metric, left, right = pairing
    return Match(
        **dict(board),
        **decision._asdict(),
        id=_id(case, pairing),
        inputs=_inputs(version, case, pairing),
        metric=metric,
        paper=case.id,
        title=case.paper.title,
        left=left.player,
        right=right.player,
        left_words=left.words,
        right_words=right.words,
    )


def _id(case: Case, pairing: Pairing) -> str:
    return fingerprint(case.id, pairing.metric, pairing.left.player, pairing.right.player)


def _inputs(version: str, case: Case, pairing: Pairing) -> str:
    seen = [(entry.text, entry.label) for entry in (pairing.left, pairing.right)]
    return fingerprint(version, case.paper.title, case.paper.abstract, seen)
