"""Looks in the paper for the ablation, variance or cost that an objection asks for."""

import re
from collections.abc import Sequence

from graphmind.core.chair.objections.checks import PLACES, Check, found, places
from graphmind.core.experiments.passages import Passage
from graphmind.core.experiments.reports import measures_in, on_topic
from graphmind.core.experiments.search import Hit, search_of
from graphmind.core.models.terms import likeness
from graphmind.core.records.experiments import Topic
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import fold, listing

_SOUGHT: dict[Topic, str] = {
    "ablation": "mention of an ablation or a sensitivity analysis",  # It may have another name.
    "variance": "measure of variance",
    "cost": "measurement of time, memory or FLOPs",
}
_EXHIBIT = re.compile(r"(?i)\b(tab|fig)(?:le|ure)?s?\.? ?([A-Z]?\d+)")


def topic_check(paper: Paper, topic: Topic, said: str) -> Check:
    """The measures that are asked for, or else the passages that are most like the objection."""
    search = search_of(paper)
    reporting = search.reporting(topic)
    if not reporting:
        cues = [p for p in on_topic(topic, search.passages) if _may_report(topic, p)]
        if hits := [Hit(passage, "") for passage in _closest_first(said, cues, paper.title)[:1]]:
            return found("unknown", f"Its closest words on {topic} are in {places(hits)}", hits)
        if not search.is_whole:
            return Check("unknown", f"No {_SOUGHT[topic]} is in the text, and the tables are lost")
        return Check("lacks", f"No {_SOUGHT[topic]} was found")
    specific = [passage for passage in reporting if passage.form != "heading"] or reporting
    ranked = _closest_first(said, specific, paper.title)
    if check := _of_measures(topic, said, ranked):
        return check
    hits = [Hit(passage, "") for passage in ranked[:PLACES]]
    closest = "closest ablation is" if topic == "ablation" else f"closest words on {topic} are"
    return found("near", f"Its {closest} in {places(hits[:1])}", hits)


def _of_measures(topic: Topic, said: str, ranked: Sequence[Passage]) -> Check | None:
    """What tables and captions report. A sentence may only promise it."""
    exhibits = _EXHIBIT.findall(said)
    tables = {label for kind, label in exhibits if kind.lower() == "tab"}
    shown: dict[str, Passage] = {}
    for passage in sorted(filter(_is_exhibit, ranked), key=lambda p: p.table not in tables):
        for measure in measures_in(topic, passage.text):
            shown.setdefault(measure, passage)
    asked = measures_in(topic, said)
    if not (shown := {m: shown[m] for m in asked if m in shown} or shown):
        return None
    is_there = not exhibits or all(passage.table in tables for passage in shown.values())
    hits = [Hit(passage, "") for passage in shown.values()]
    text = f"It reports {listing(list(shown))} in {places(hits)}"
    return found("has" if list(shown) == asked and is_there else "near", text, hits)


def _may_report(topic: Topic, passage: Passage) -> bool:
    """The trained reader passed it over, but it has the usual words where results are told."""
    if topic == "ablation":
        return any(stem in passage.text.lower() for stem in ("ablat", "sensitivity"))
    is_in_results = passage.is_experimental or passage.zone == "appendix"
    return is_in_results and bool(measures_in(topic, passage.text))


def _closest_first(said: str, passages: Sequence[Passage], title: str) -> list[Passage]:
    """The title's words are left out, or any passage that names the method would be close."""
    common = set(map(fold, title.split()))
    rest = " ".join(word for word in said.split() if fold(word) not in common)
    [fit] = likeness([rest], [f"{p.text} {p.grid.caption if p.grid else ''}" for p in passages])
    return [passages[i] for i in (-fit).argsort(kind="stable")]


def _is_exhibit(passage: Passage) -> bool:
    return passage.form not in ("prose", "heading")
