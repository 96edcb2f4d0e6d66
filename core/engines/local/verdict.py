"""The trained verdict: a sum of named effects on the log-odds, so that each can be shown."""

import datetime as dt
import math
from bisect import bisect
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np

from graphmind.core.engines.local import features
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.linear import Linear, load
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.assessment import Evidence
from graphmind.core.records.paper import Paper
from graphmind.core.records.verdict import Basis, Factor, Standing, Tally, Verdict, novel_share
from graphmind.core.support.record import Record

LIMIT = 2.0  # Standard deviations. Further out, a measure has no further effect.
TWIN_CEILING = 0.2
SMALLEST_EFFECT = 0.02
# These two are set and not fitted: reviewers' scores hold too few such cases to learn from.
ALL_ANTICIPATED = -0.8
ALL_TERMS_SHARED = -0.2


class Term(Record):
    """How one measure enters the log-odds."""

    mean: float
    spread: float
    weight: float

    def effect(self, value: float) -> float:
        return self.weight * max(-LIMIT, min(LIMIT, (value - self.mean) / self.spread))


class Conference(Record):
    """The model for one year's submissions. Every effect is zero for the typical one."""

    name: str
    deadline: dt.date
    intercept: float
    typical_wording: float
    typical_topic: float
    topic: tuple[float, ...]
    style: tuple[Term, ...]
    age: Term
    percentiles: tuple[float, ...]  # The log-odds between percentile 1 and 2, 2 and 3, and so on.
    fifths: tuple[Tally, ...]

    @property
    def threshold(self) -> float:
        """The probability reached by as many held-out submissions as reviewers called novel."""
        below = 100 * (1 - novel_share(self.fifths))
        return _probability(self.percentiles[round(below) - 2])

    def standing(self, probability: float) -> Standing:
        percentile = 1 + bisect(self.percentiles, probability, key=_probability)
        return Standing(venue=self.name, percentile=percentile, fifths=self.fifths)


class Weights(Record):
    conferences: tuple[Conference, ...]

    def nearest(self, date: dt.date | None) -> Conference:
        """Reviewers' tastes and their share of "novel" both change from year to year."""
        return min(self.conferences, key=lambda c: abs(c.deadline - (date or dt.date.max)))


@cache
def load_weights(folder: Path = WEIGHTS) -> Weights:
    return Weights.model_validate_json((folder / "verdict.json").read_bytes())


def decide(evidence: Evidence, folder: Path = WEIGHTS) -> Verdict:
    conference = load_weights(folder).nearest(evidence.paper.date)
    factors = [
        *_text_factors(evidence.paper, conference, load("verdict_wording", folder)),
        *_evidence_factors(evidence, conference),
    ]
    log_odds = conference.intercept + sum(factor.effect for factor in factors)
    probability = _probability(log_odds)
    if reason := _reason_to_cap(evidence):
        probability *= TWIN_CEILING
        effect = math.log(probability / (1 - probability)) - log_odds
        factors.append(Factor(description=reason, effect=effect))

    missing = evidence.neighbourhood.search_missing
    basis: Basis = "rule" if evidence.twin_name else "floor" if missing else "calibrated"
    told = [f.but(effect=round(f.effect, 3)) for f in factors if abs(f.effect) >= SMALLEST_EFFECT]
    return Verdict(
        label=1 if probability >= conference.threshold else 0,
        probability=round(probability, 4),
        threshold=conference.threshold,
        basis=basis,
        factors=sorted(told, key=lambda factor: -abs(factor.effect)),
        standing=conference.standing(probability) if basis == "calibrated" else None,
    )


def _probability(log_odds: float) -> float:
    """Rounded as it is reported, so that label, threshold and percentile agree to the digit."""
    return round(1 / (1 + math.exp(-log_odds)), 4)


def _reason_to_cap(evidence: Evidence) -> str | None:
    """A twin, or a search that was tried and might have missed one."""
    neighbourhood = evidence.neighbourhood
    if evidence.twin_name:
        return f"{evidence.twin_name} appears to say the same thing"
    tried = any(search.state != "not_searched" for search in neighbourhood.searches)
    if tried and neighbourhood.search_missing:
        return "a search failed or found nothing at all, and may have missed the same idea"
    return None


def _text_factors(paper: Paper, conference: Conference, wording: Linear) -> Iterator[Factor]:
    lines = features.abstract_lines(paper)
    text = " ".join([f"{paper.title}.", *lines])
    # Ridge regression on TF-IDF. A conference's column is weight times IDF, and the last IDF².
    scores = wording.scores(features.phrases(text))
    worded = scores[wording.classes.index(conference.name)] / (math.sqrt(scores[-1]) or 1)
    topic = topic_vectors([text])[0] @ np.array(conference.topic)
    measures = features.style(paper.title, lines)
    effects = {
        "abstracts with this wording": worded - conference.typical_wording,
        "papers on this topic": topic - conference.typical_topic,
        "abstracts in this style": sum(map(Term.effect, conference.style, measures)),
    }
    for subject, effect in effects.items():
        scored = f"reviewers have scored {subject} {'higher' if effect > 0 else 'lower'}"
        yield Factor(description=scored, effect=float(effect))


def _evidence_factors(evidence: Evidence, conference: Conference) -> Iterator[Factor]:
    """An overlap only ever lowers the estimate: the lack of one is no sign of novelty."""
    share = fmean([finding.overlap == "anticipated" for finding in evidence.findings] or [0])
    if evidence.neighbourhood.search_missing:  # The worst that a search could have shown.
        unmatched = 1 - share if evidence.findings else 0
        worst = -abs(conference.age.weight) * LIMIT + ALL_ANTICIPATED * unmatched
        yield Factor(description="a search for uncited work is missing", effect=worst)
    elif (age := features.age_of_nearest(evidence.neighbourhood.candidates)) is not None:
        older = "older" if age > conference.age.mean else "more recent"
        description = f"the nearest earlier work is {older} than usual"
        yield Factor(description=description, effect=conference.age.effect(age))
    if evidence.findings:
        yield Factor(description="earlier work anticipates a claim", effect=ALL_ANTICIPATED * share)
    if terms := evidence.key_terms:
        share = fmean(term.shared for term in terms)
        description = "it uses key terms of related papers"
        yield Factor(description=description, effect=ALL_TERMS_SHARED * share)
