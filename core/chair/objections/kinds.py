"""The kinds of complaint that a paper can answer, and how clearly a sentence makes each."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import Literal, get_args

from graphmind.core.chair.objections import wording
from graphmind.core.models import linear

Kind = Literal["novelty", "baseline", "dataset", "citation", "ablation", "variance", "cost"]
KINDS: tuple[Kind, ...] = get_args(Kind)
OMISSIONS = KINDS[1:]  # These say that the paper lacks something.
KIND_NAMES: dict[Kind, str] = {
    "novelty": "Novelty",
    "baseline": "Baselines",
    "dataset": "Data sets",
    "citation": "Citations",
    "ablation": "Ablation",
    "variance": "Variance",
    "cost": "Cost",
}

MODEL = "review_omissions"
REACH, CONTEXT_SHARE = 3, 0.3  # The sentences on either side, and their share in a score.
SHORTEST = 9  # Characters. What is shorter is a list's number.


def in_paragraph(sentences: Sequence[str]) -> list[dict[Kind, float]]:
    """Each sentence's scores, drawn towards those around it, since a paragraph makes one point."""
    own = list(map(omission_scores, sentences))
    scores = []
    for i in range(len(own)):
        reach = range(max(0, i - REACH), min(i + REACH + 1, len(own)))
        near = [own[j] for j in reach if j == i or len(sentences[j]) >= SHORTEST]
        mean = {kind: fmean(each[kind] for each in near) for kind in OMISSIONS}
        scores.append({k: own[i][k] + CONTEXT_SHARE * (mean[k] - own[i][k]) for k in OMISSIONS})
    return scores


@lru_cache(maxsize=2**10)
def omission_scores(sentence: str) -> dict[Kind, float]:
    """For each kind of omission, the sentence's log-odds above the threshold."""
    scores = linear.load(MODEL).scores(features(sentence))
    return dict(zip(OMISSIONS, scores.tolist(), strict=True))


def features(sentence: str) -> linear.Features:
    return {**wording.features(sentence), **wording.group_features(sentence)}
