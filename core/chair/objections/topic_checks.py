"""Looks in the paper for the ablation, variance or cost that an objection asks for."""

import re
from collections.abc import Sequence

from graphmind.core.chair.objections.checks import (
    PLACES,
    Check,
    State,
    found,
    is_where_asked,
    places,
    tables_named,
)
from graphmind.core.chair.objections.points import Point
from graphmind.core.chair.objections.wording import groups_of, stems
from graphmind.core.experiments.passages import Passage
from graphmind.core.experiments.reports import measures_in
from graphmind.core.experiments.search import Hit, search_of
from graphmind.core.language.cues import cue
from graphmind.core.models.terms import likeness, specific_terms
from graphmind.core.records.experiments import Topic
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import fold, listing

_SOUGHT: dict[Topic, str] = {
    "ablation": "mention of an ablation or a sensitivity analysis",  # It may have another name.
    "variance": "measure of variance",
    "cost": "measurement of time, memory or FLOPs",
}
_ABLATES = cue(r"ablat\w+|sensitivity")
_REFERS_BACK = cue(r"(of|on|for|to) (th(is|ese|at|em|eir)|it|its|such)(?! (paper|work))")
_TITLES: dict[Topic, re.Pattern[str]] = {
    "ablation": cue(
        r"(effects?|effectiveness|impact|influence|contributions?|importance|role|choice) of",
        r"variants?|varying|w/o|and without|different|hyper.?parameters?",
    ),
    "variance": cue(r"seeds|(\d+|three|five|ten|multiple) (\w+ )?(runs|trials|repetitions)"),
    "cost": cue(r"costs?|efficiency|complexity|overhead|comput(e|ation)"),
}
FEWEST_WORDS = 5  # A sentence with fewer, such as "Ablation study.", tells little.


def topic_check(paper: Paper, topic: Topic, point: Point) -> Check:
    """The measures that are asked for, or else the passages that are most like the point."""
    search = search_of(paper)
    reporting = search.reporting(topic)
    passages = reporting or [p for p in search.passages if _may_report(topic, p)]
    if not passages and not search.is_whole:
        return Check("unknown", f"No {_SOUGHT[topic]} is in the text, and the tables are lost")
    if not passages:
        return Check("lacks", f"No {_SOUGHT[topic]} was found in the text, tables or captions")
    ranked = _closest_first(point.text, passages, paper.title)
    if reporting and (check := _of_measures(topic, point, ranked)):
        return check
    telling = [p for p in ranked if p.grid or len(p.text.split()) >= FEWEST_WORDS] or ranked
    hits = [Hit(passage, "") for passage in telling[:PLACES]]
    is_study = reporting and _ABLATES.search(f"{telling[0].section} {_caption(telling[0])}")
    if topic == "ablation" and is_study and _is_denied(topic, point, hits[:1]):
        return found("has", f"It has an ablation in {places(hits[:1])}", hits)
    text = f"Its closest words on {topic} are in {places(hits[:1])}"
    return found("near" if reporting else "unknown", text, hits)._replace(is_pointer=True)


def _of_measures(topic: Topic, point: Point, ranked: Sequence[Passage]) -> Check | None:
    """What tables and captions report. A sentence may only promise it."""
    tables, shown = tables_named(point.text), dict[str, Passage]()
    for passage in sorted(filter(_is_exhibit, ranked), key=lambda p: p.table not in tables):
        for measure in measures_in(topic, passage.text):
            shown.setdefault(measure, passage)
    asked = measures_in(topic, point.text)
    if not (shown := {m: shown[m] for m in asked if m in shown} or shown):
        return None
    hits = [Hit(passage, "") for passage in shown.values()]
    is_overlooked = list(shown) == asked and not set(asked) & {*measures_in(topic, point.retelling)}
    answers = is_overlooked if asked else _is_denied(topic, point, hits)
    state: State = "has" if answers and is_where_asked(point.text, hits) else "near"
    return found(state, f"It reports {listing(list(shown))} in {places(hits)}", hits)


def _is_denied(topic: Topic, point: Point, hits: Sequence[Hit]) -> bool:
    """Whether a reviewer says that there is none at all, or none of what these passages show."""
    shown = specific_terms(" ".join(f"{h.passage.section} {h.passage.text}" for h in hits))
    for voice in point.voices:
        said = " ".join(remark.text for remark in voice.objection.remarks if topic in remark.kinds)
        groups = {group for word in stems(said) for group in groups_of(word)}
        particulars = (term for term in specific_terms(said) if not groups_of(term))
        denies = groups & {"[lack]", "[only]"} and not groups & {"[more]", "[little]", "[praise]"}
        if denies and not _REFERS_BACK.search(said) and all(term in shown for term in particulars):
            return True
    return False


def _may_report(topic: Topic, passage: Passage) -> bool:
    """Whether it has the usual words where results are told, whatever the trained reader says."""
    if topic == "ablation" and _ABLATES.search(passage.text):
        return passage.zone != "background"
    if not (passage.is_experimental or passage.zone == "appendix"):
        return False
    is_title = passage.form in ("heading", "caption")
    has_words = _TITLES[topic].search(passage.text) and (is_title or topic == "variance")
    return bool(has_words or measures_in(topic, passage.text))


def _closest_first(said: str, passages: Sequence[Passage], title: str) -> list[Passage]:
    """The title's words are left out, or any passage that names the method would be close."""
    common = set(map(fold, title.split()))
    rest = " ".join(word for word in said.split() if fold(word) not in common)
    [fit] = likeness([rest], [f"{p.text} {p.grid.caption if p.grid else ''}" for p in passages])
    return [passages[i] for i in (-fit).argsort(kind="stable")]


def _caption(passage: Passage) -> str:
    return passage.grid.caption if passage.grid else passage.text * (passage.form == "caption")


def _is_exhibit(passage: Passage) -> bool:
    return passage.form not in ("prose", "heading")
