"""Finds the sentences in which authors position their work, and the works that they mean.

One model judges a remark's relation to earlier work, and a second which mentions it is about.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from typing import NamedTuple, get_args

import numpy as np

from graphmind.core.experiments.network import softmax
from graphmind.core.language.cues import REFERS_BACK
from graphmind.core.models.linear import Scores, load
from graphmind.core.pipeline.related.remarks import (
    Mention,
    Remark,
    find_remarks,
    mention_features,
    remark_features,
)
from graphmind.core.records.assessment import Relation
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper

RELATIONS: tuple[Relation, ...] = get_args(Relation)  # The model has a last class, for none.
MAX_PREDECESSORS = 3
MIN_SIMILARITY = 0.3  # Less like the paper than this, a cited work is a tool and no predecessor.
LIKELY_REMARK, LIKELY_MEANT = 0.6, 0.68  # A reviewer repeats it to the authors, so doubt drops it.
_POSSIBLE = 0.05
_WEIGHTS: dict[Relation, float] = {
    "closest": 0.35,
    "extends": 0.15,
    "differs": 0.12,
    "borrows": 0.0,
    "responds": -0.1,
}


@dataclass(frozen=True)
class Positioning:
    text: str  # From the sentence that names the works, or that the remark leans on.
    section: str
    relation: Relation
    predecessors: tuple[Candidate, ...]

    @property
    def context(self) -> str:
        """What it is about: its text and the works' titles."""
        return " ".join([self.text, *(candidate.work.title for candidate in self.predecessors)])

    @property
    def similarity(self) -> float:
        """Of the paper and the closest work named."""
        return max((candidate.similarity for candidate in self.predecessors), default=0.0)

    @property
    def weight(self) -> float:
        """How much it tells a reviewer."""
        return _WEIGHTS[self.relation] + 0.5 * self.similarity


class _Judged(NamedTuple):
    remark: Remark
    chances: Scores  # Of each of RELATIONS.
    meant: Scores  # For each mention, the chance that the remark is about it.


@lru_cache(maxsize=4)  # A run after an edit reads the same sentences.
def find_positioning(paper: Paper, candidates: tuple[Candidate, ...]) -> list[Positioning]:
    """A remark that means no one work is kept only if it sets the paper apart."""
    found = []
    for remark, chances, by_mention in _judged(paper, candidates):
        if (likely := float(chances.sum())) > LIKELY_REMARK:
            relation = RELATIONS[chances.argmax()]
            meant = compress(remark.mentions, likely * by_mention > LIKELY_MEANT)
            if (close := _closest(meant, relation)) or relation in ("closest", "differs"):
                works = tuple(mention.candidate for mention in close)
                text = _passage(remark, relation, close)
                found.append(Positioning(text, remark.section, relation, works))
    return found


def relation_chances(paper: Paper, cited: Sequence[Candidate]) -> dict[str, Scores]:
    """By a work's id, the chance that some remark puts the paper in each of RELATIONS to it.

    A remark that means several works is shared among them.
    """
    found = {candidate.work.id: np.zeros(len(RELATIONS), np.float32) for candidate in cited}
    for remark, chances, meant in _judged(paper, cited):
        for mention, share in zip(remark.mentions, meant / max(meant.sum(), 1), strict=True):
            id = mention.candidate.work.id
            found[id] = 1 - (1 - found[id]) * (1 - share * chances)
    return found


def _judged(paper: Paper, candidates: Sequence[Candidate]) -> Iterator[_Judged]:
    for remark in find_remarks(paper, candidates):
        chances = softmax(load("remark_relations").scores(remark_features(remark)))[:-1]
        if chances.sum() > _POSSIBLE:
            rows = mention_features(remark, RELATIONS[chances.argmax()], paper)
            odds = np.exp(load("remark_mentions").log_odds(rows), dtype=np.float32)
            yield _Judged(remark, chances, odds / (1 + odds))


def _closest(meant: Iterable[Mention], relation: Relation) -> list[Mention]:
    """Those most like the paper, the closest first."""
    close = (m for m in meant if m.candidate.similarity >= MIN_SIMILARITY or relation == "closest")
    return sorted(close, key=lambda mention: -mention.candidate.similarity)[:MAX_PREDECESSORS]


def _passage(remark: Remark, relation: Relation, meant: Sequence[Mention]) -> str:
    """The remark, with as much around it as shows whom it means and how the two differ."""
    back = max((mention.back for mention in meant), default=bool(REFERS_BACK.search(remark.text)))
    before = remark.before[-back:] if back else ()
    goes_on = relation == "closest" and REFERS_BACK.search(remark.after)
    return " ".join([*before, remark.text, *[remark.after] * bool(goes_on)])
