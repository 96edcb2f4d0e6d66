"""The kinds of complaint that a paper can answer, and how clearly a sentence makes each."""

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


def omission_scores(sentence: str) -> dict[Kind, float]:
    """For each kind of omission, the sentence's log-odds above the threshold."""
    scores = linear.load(MODEL).scores(features(sentence))
    return dict(zip(OMISSIONS, scores.tolist(), strict=True))


def features(sentence: str) -> linear.Features:
    return {**wording.features(sentence), **wording.group_features(sentence)}
