"""The classifier of review sentences that object to a paper's novelty, or credit it."""

import random
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from graphmind.core.chair.objections.tone import MODEL
from graphmind.core.chair.objections.wording import features
from graphmind.core.lab.measure._review_sentences import labelled_sentences, weaknesses, whole
from graphmind.core.lab.training._linear import (
    fit_scaled,
    in_columns,
    logistic,
    to_linear,
    vectorise,
)
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import sentences

WRITTEN = Path(__file__).with_suffix(".txt")
WRITTEN_COPIES = 2  # A feature that occurs once is dropped, and these hold the rare idioms.
KEEP = 30_000
C = 4
# The labelled sentences are the hard ones. A first model picks the easy ones from the unlabelled.
EASY_WEIGHT = 0.3
NAMED_WEIGHT = 0.1  # More, and a citation alone would pass for an objection.
WEAKNESSES, OBJECTING_WEAKNESSES, OTHER_WEAKNESSES = 14_000, 0.04, 0.85  # A number, and shares.
ANYWHERE, OTHERS_ANYWHERE = 8_000, 0.9  # Summaries, strengths and questions too.
THRESHOLDS = {"against": -0.75, "for": -1.0}  # In log-odds. Chosen on dev, for objections.

Example = tuple[str, str, float]  # A sentence, its tone and its weight.

_MAY_CREDIT = re.compile(r"(?i)novel|original|innovat|creativ|\b(?:new|first|fresh|unique)")


def train(data: Path, out: Path) -> None:
    lines = [line.split("\t") for line in WRITTEN.read_text(encoding="utf-8").splitlines()[1:]]
    labelled = [(s.text, s.tone, 1.0) for s in labelled_sentences(data, "train")]
    labelled += [(text, tone, 1.0) for tone, text in lines] * WRITTEN_COPIES
    labelled += _easy(data, labelled)
    texts, tones, weights = map(list, zip(*labelled, strict=True))
    matrix, names = vectorise([features(text) for text in texts], min_count=2)
    fitted = {}
    for tone, threshold in THRESHOLDS.items():
        column, bias = fit_scaled(matrix, np.equal(tones, tone), weights, C)
        fitted[tone] = column, bias - threshold
    in_columns(fitted, names, KEEP).save(out / f"{MODEL}.npz")


def _easy(data: Path, labelled: Sequence[Example]) -> list[Example]:
    """Sentences and their tones, where a first model or the source leaves little doubt."""
    texts, tones, weights = zip(*labelled, strict=True)
    matrix, names = vectorise([features(text) for text in texts], min_count=2)
    fitted = logistic(C).fit(matrix, np.equal(tones, "against"), sample_weight=weights)
    first = to_linear(fitted, names, keep=len(names))

    def score(text: str) -> float:
        return first.log_odds([features(text)])[0]

    critical = sorted(_sample(weaknesses(data, "train"), WEAKNESSES), key=score)
    anywhere = sorted(_sample(whole(data, "train"), ANYWHERE), key=score)
    objections = critical[-int(OBJECTING_WEAKNESSES * WEAKNESSES) :]
    others = critical[: int(OTHER_WEAKNESSES * WEAKNESSES)]
    others += [s for s in anywhere[: int(OTHERS_ANYWHERE * ANYWHERE)] if not _MAY_CREDIT.search(s)]
    return [
        *((text, "against", EASY_WEIGHT) for text in objections),
        *((max(said, key=score), "against", NAMED_WEIGHT) for said in _overlap_objections(data)),
        *((text, "neutral", EASY_WEIGHT) for text in others),
    ]


def _sample(by_paper: Mapping[str, Sequence[str]], size: int) -> list[str]:
    reviews = [text for texts in by_paper.values() for text in texts if text]
    chosen = random.Random(0).sample(reviews, min(size // 5, len(reviews)))
    found = [s for text in chosen for line in text.splitlines() for s in sentences(line)]
    return random.Random(0).sample(found, size)


def _overlap_objections(data: Path) -> list[tuple[str, ...]]:
    """What reviewers said where they named a work that did it first."""
    papers = (p for p in read_jsonl(data / "prior-art" / "named.jsonl.xz") if p["split"] == "train")
    mentions = (m for paper in papers for work in paper["named"] for m in work["mentions"])
    said = (tuple(m["said"]) for m in mentions if m["relation"] == "overlap")
    return list(dict.fromkeys(filter(None, said)))
