"""Tells which objections make one point, by a logistic regression on each pair of them."""

from collections import defaultdict
from collections.abc import Iterable
from math import log
from statistics import fmean

from graphmind.core.chair.objections.kinds import KINDS, Kind
from graphmind.core.chair.objections.voices import Voice
from graphmind.core.models.linear import Features, load
from graphmind.core.models.terms import likeness, specific_terms
from graphmind.core.records.experiments import TOPICS

MODEL = "review_points"


def grouped(voices: Iterable[Voice]) -> list[list[Voice]]:
    """Each objection joins the group that it is most like on average, if like enough."""
    groups = []
    for pool in pools(voices):
        own: list[list[Voice]] = []
        for voice in pool:
            odds = [fmean(_log_odds(voice, other) for other in group) for group in own]
            if odds and max(odds) > 0:
                own[odds.index(max(odds))].append(voice)
            else:
                own.append([voice])
        groups += own
    return groups


def pools(voices: Iterable[Voice]) -> list[list[Voice]]:
    """Those of one kind. Asking to cite a work and to compare with it may be one point."""
    by_kind: dict[Kind, list[Voice]] = defaultdict(list)
    for voice in sorted(voices, key=lambda voice: KINDS.index(voice.kind)):
        by_kind["baseline" if voice.kind == "citation" else voice.kind].append(voice)
    return list(by_kind.values())


def features(one: Voice, other: Voice) -> Features:
    """How alike they are, how specific, and whether they name the same things."""
    texts = one.text, other.text
    fewer, more = sorted((one.subjects, other.subjects), key=len)
    shared = sum(any(subject & another for another in more) for subject in fewer)
    facts = {
        one.kind: one.kind == other.kind,
        "one reviewer": one.reading is other.reading,
        "same subjects": 2 * shared >= len(fewer) > 0,
        "other subjects": bool(fewer) and not shared,
        "no subjects": not more,
    }
    return {
        **{fact: 1.0 for fact, holds in facts.items() if holds},
        "alike": 8 * float(likeness(texts[:1], texts[1:])[0, 0]),
        "lines alike": 4 * float(likeness([one.line], [other.line])[0, 0]),
        "terms": fmean(log(1 + len(specific_terms(text))) for text in texts) - 3,
    }


def _log_odds(one: Voice, other: Voice) -> float:
    if not (one.objection.remarks and other.objection.remarks):  # One has left its review.
        return -1
    pair = features(one, other)
    [odds] = load(MODEL).log_odds([pair])
    names_same_works = "same subjects" in pair and one.kind not in TOPICS
    return max(odds, 1) if names_same_works else odds
