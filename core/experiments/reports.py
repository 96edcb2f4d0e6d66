"""Finds where a paper reports an ablation, variance and cost."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from graphmind.core.experiments.passages import Passage
from graphmind.core.language.cues import cue
from graphmind.core.language.words import singular, stem
from graphmind.core.models.linear import Features, bag, load, tokenize, with_pairs
from graphmind.core.records.experiments import TOPICS, Mention, Reports, Topic

MIN_DEVIATIONS = 3  # A table with this many ± values reports variance, whatever its caption says.
# These only choose what a model reads, so they are generous. They are matched in lower case.
_CUES: dict[Topic, re.Pattern[str]] = {
    "ablation": re.compile(
        r"ablat|w/o|\bvariants?\b|variations?\b|\bvar(?:y|ied|ying)\b|remov(?:e|ing|al)|sensitivity"
        r"|and without|(?:each|different) (?:component|module|choice|value|design)"
        r"|(?:effects?|effectiveness|impact|influence|contributions?|importance|role) of"
    ),
    "variance": re.compile(
        r"±|\\pm\b|\+/-|standard (?:dev|err)|\bstd|s\.[de]\.|error.?bar|confidence (?:int|band)"
        r"|% ci|shad(?:ed|ing)|significance|statistically|p-value|\bp ?[<=] ?0?\.|t-test|wilcoxon"
        r"|quartile"
    ),
    "cost": re.compile(
        r"(?<!\\)\btimes?\b|runtime|wall.?clock|latency|flop|\bmacs\b|throughput|memory|\bfps\b|speed"
        r"|\bhours|seconds|minutes|\bdays|\bms\b|\bgb\b|faster|overhead|computational cost"
    ),
}
# What may be reported within a topic, and the words for it in a paper or a review.
_MEASURES: dict[Topic, dict[str, re.Pattern[str]]] = {
    "ablation": {},
    "variance": {
        "deviations or error bars": cue(
            r"error.?bars?|standard (dev|err)\w+|std|variances?|\S*(±|\\pm)\S*"
        ),
        "confidence intervals": cue(r"confidence (int|band)\w*|\d+% ci"),
        "a significance test": cue(r"significance|p-values?|t-tests?|wilcoxon|statistical test\w*"),
    },
    "cost": {
        "time": cue(
            r"(?<!test.)(run.?)?time|latency|wall.?clock|speed\w*|throughput|fps|hours|seconds|ms"
        ),
        "memory": cue(r"memory|vram|gb"),
        "FLOPs": cue(r"[gt]?flops?(?!.match)|g?macs"),
    },
}


def find_reports(passages: Sequence[Passage], weights: Path) -> Reports:
    return Reports(**{topic: _best_place(topic, passages, weights) for topic in TOPICS})


def reporting(topic: Topic, passages: Sequence[Passage], weights: Path) -> Iterator[Passage]:
    """Every passage that shows it."""
    if topic == "variance":
        yield from _tables_with_deviations(passages)
    yield from _likely(topic, passages, weights)


def measures_in(topic: Topic, text: str) -> list[str]:
    """Such as "time" and "memory" for cost."""
    return [name for name, words in _MEASURES[topic].items() if words.search(text)]


def on_topic(topic: Topic, passages: Sequence[Passage]) -> Iterator[Passage]:
    """The passages that may show it. Related work tells of other people's experiments."""
    words = _CUES[topic]
    return (p for p in passages if p.zone != "background" and words.search(p.text.lower()))


def report_features(topic: Topic, passage: Passage) -> Features:
    """The cue, the words near it, the other words, and the kind of passage."""
    text = passage.text.lower()
    form = "cell" if passage.grid else passage.form
    features = {f"in {passage.zone}": 0.7, f"form {form}": 0.7, f"table {bool(passage.table)}": 0.5}
    for match in list(_CUES[topic].finditer(text))[:3]:
        before, after = _roots(text[: match.start()])[-3:], _roots(text[match.end() :])[:3]
        found = match[0][:5]
        features |= dict.fromkeys((f"cue {found}", f"cue {found} {form}"), 0.8)
        features |= dict.fromkeys((f"l {before[-1:]} {found}", f"r {found} {after[:1]}"), 0.6)
        features |= bag("near ", [*before, *after])
    features |= bag("heading ", _roots(passage.section), 0.7)
    return features | bag("", with_pairs(_roots(text[:400])), 2)


def _best_place(topic: Topic, passages: Sequence[Passage], weights: Path) -> Mention | None:
    """The likeliest passage, from the main experiments where they have one."""
    if topic == "variance" and (cell := next(_tables_with_deviations(passages), None)):
        return cell.place
    likely = _likely(topic, passages, weights)
    best = max(likely, key=lambda p: (p.zone == "experiments", likely[p]), default=None)
    return best.place if best else None


def _likely(topic: Topic, passages: Sequence[Passage], weights: Path) -> dict[Passage, float]:
    """The passages that the model takes to show it, with their log-odds."""
    found = list(on_topic(topic, passages))
    odds = load(f"experiments_{topic}", weights).log_odds(report_features(topic, p) for p in found)
    return {passage: o for passage, o in zip(found, odds, strict=True) if o > 0}


def _tables_with_deviations(passages: Sequence[Passage]) -> Iterator[Passage]:
    """For each table with ± values, the first of them as a passage."""
    for grid, passage in {p.grid: p for p in passages}.items():
        if grid and len(grid.deviations) >= MIN_DEVIATIONS:
            yield replace(passage, text=grid.deviations[0])


def _roots(text: str) -> list[str]:
    return [stem(singular(word)) for word in tokenize(text)]
