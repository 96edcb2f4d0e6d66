"""Sets what an objection misses beside what the paper has.

A chair may repeat a check to the reviewer, so each says what was found and where, and never whether
the reviewer is right.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from graphmind.core.chair.objections.named_works import NamedWork
from graphmind.core.chair.objections.points import Point, Voice
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.experiments import read_experiments
from graphmind.core.experiments.passages import Passage
from graphmind.core.experiments.reports import on_topic
from graphmind.core.experiments.search import Hit, PaperSearch, is_among_results, search_of
from graphmind.core.language.cues import cue
from graphmind.core.models.terms import likeness
from graphmind.core.records.experiments import TOPICS, Mention, Topic
from graphmind.core.support.text import count, fold, listing, shorten
from graphmind.core.works.dates import when
from graphmind.core.works.names import title_name

# From the most to the least surprising for a chair. "near" is something of the kind, or a mention.
State = Literal["has", "later", "lacks", "near", "unknown"]
STATES: tuple[State, ...] = ("has", "later", "lacks", "near", "unknown")
PLACES = 2
LISTED = 6

_TOPIC_NAMES: dict[Topic, str] = {
    "ablation": "ablation",
    "variance": "measure of variance",
    "cost": "measured time, memory or FLOPs",
}
# What a reviewer may ask for within a topic, and the words for it in a review or in a paper.
_MEASURES: dict[Topic, dict[str, re.Pattern[str]]] = {
    "ablation": {},
    "variance": {
        "variation between runs": cue(r"error.?bars?|standard (dev|err)\w+|std|variances?|\S*±\S*"),
        "confidence intervals": cue(r"confidence (int|band)\w*|\d+% ci"),
        "a significance test": cue(r"significance|p-values?|t-tests?|wilcoxon|statistical test\w*"),
    },
    "cost": {
        "time": cue(r"(run.?)?times?|latency|wall.?clock|speed\w*|throughput|fps|hours|seconds|ms"),
        "memory": cue(r"memory|vram|gb"),
        "FLOPs": cue(r"[gt]?flops?|g?macs"),
    },
}
_EXHIBIT = re.compile(r"(?i)\b(tab|fig)(?:le|ure)?s?\.? ?([A-Z]?\d+)")


class Check(NamedTuple):
    state: State
    text: str  # One sentence, without its full stop.
    places: tuple[Mention, ...] = ()
    subject: str = ""  # The name that was looked for, as the paper prints it if it has it.


def checks_of(dossier: Dossier, point: Point) -> list[Check]:
    """The most surprising first. Novelty has none, as no search settles it."""
    kinds = dict.fromkeys(kind for voice in point.voices for kind in voice.objection.kinds)
    if point.is_withdrawn or list(kinds) == ["novelty"]:
        return []
    if not dossier.paper.sections:
        return [Check("unknown", "Cannot tell without the full text")]
    search, checks = search_of(dossier.paper), list[Check]()
    for voice in point.voices:
        checks += _of_names(dossier, search, voice)
    for kind in kinds:
        if kind in TOPICS:
            checks.append(_of_topic(search, kind, point))
        elif kind == point.kind and kind != "novelty" and not checks:
            checks += _in_general(dossier, kind)
    return sorted({check.text: check for check in checks}.values(), key=_surprise)


def where(place: Mention) -> str:
    """As "Table 2" or "4.1 Setup"."""
    return f"Table {place.table}" if place.table else place.section or "the text"


def _surprise(check: Check) -> int:
    return STATES.index(check.state)


def _of_names(dossier: Dossier, search: PaperSearch, voice: Voice) -> Iterator[Check]:
    """One for each name that is asked for, and for each work that is cited without a name."""
    kinds, objection = voice.objection.kinds, voice.objection
    mentions = [m for m in voice.reading.mentions_for(objection) if m.start in objection.span]
    beside = {
        n: [m for m in mentions if m.start <= n.end + 2 and n.start < m.end]
        for n in objection.names
    }
    compares = "baseline" in kinds or "compar" in objection.point.lower()
    is_citation = "citation" in kinds and not compares
    for name in voice.asked:
        if ("dataset" if name.role == "dataset" else "baseline") in kinds or "citation" in kinds:
            named = beside[name][0].named if beside[name] else None
            yield _of_name(dossier, search, name.text, named, is_citation)
    if voice.kind in ("baseline", "citation"):
        taken = {m.named.work.id for near in beside.values() for m in near}
        for named in voice.works:
            if named.work.id not in taken and _is_identified(named):
                yield _of_name(dossier, search, title_name(named.work.title), named, is_citation)


def _is_identified(named: NamedWork) -> bool:
    """Whether its title is known. A bare link or "Li et al." may be in the list unrecognised."""
    title = named.work.title
    return named.found or (len(title.split()) > 3 and "et al" not in title)


def _of_name(
    dossier: Dossier, search: PaperSearch, name: str, named: NamedWork | None, is_citation: bool
) -> Check:
    reference = dossier.screen.reference_to(named.work) if named and named.cited else None
    title = f"“{shorten(named.work.title, 60)}”" if named else ""
    called = name or title
    hits = search.naming(name) if name else []
    citing = search.citing(reference.id) if reference else []
    if is_citation and reference:
        places = f", in {_wheres(citing)}" if citing else ""
        return _found("has", f"{called} is cited{places}", citing)
    if reference and not any(is_among_results(hit.passage) for hit in hits):
        hits += [hit for other in _names_for(dossier, reference.id) for hit in search.naming(other)]
    if cells := [hit for hit in (*hits, *citing) if is_among_results(hit.passage)]:
        printed = cells[0].printed or shorten(cells[0].passage.text, 40)
        alias = "" if fold(printed) == fold(name) else f", as “{printed}”"
        return _found("has", f"{called} is in {_wheres(cells)}{alias}", cells)
    if hits or citing:
        verb = "named" if hits else "cited"
        tables = "" if is_citation or not search.is_whole else ", and in no table of results"
        return _found(
            "near", f"{called} is {verb} in {_wheres(hits or citing)}{tables}", hits or citing
        )
    if reference:
        return Check("near", f"{called} is in the reference list")
    if relatives := search.resembling(name) if name else []:
        text = (
            f"{called} was not found, but “{relatives[0].printed}” is in {_wheres(relatives[:1])}"
        )
        return _found("near", text, relatives[:1])
    if named and named.when in ("later", "concurrent") and dossier.submitted.known:
        timing = "after" if named.when == "later" else "shortly before"
        older = "" if named.work.arxiv_id or named.work.date else ", though a preprint may be older"
        return Check("later", f"{called} is from {when(named.work)}, {timing} the deadline{older}")
    if not name:
        is_listed = bool(dossier.paper.references)
        missing = "was not found in the reference list" if is_listed else "cannot be checked"
        return Check("lacks" if is_listed else "unknown", f"{title} {missing}")
    if not search.is_whole:
        return Check("unknown", f"{name} is not in the text, and the tables could not be read")
    return Check("lacks", f"{name} was not found in the paper", subject=name)


def _names_for(dossier: Dossier, reference_id: str) -> list[str]:
    """What the paper's experiments call a work that it cites."""
    experiments = dossier.experiments or read_experiments(dossier.paper)
    entries = (*experiments.baselines, *experiments.datasets, *experiments.backbones)
    return [entry.name for entry in entries if entry.reference_id == reference_id]


def _found(state: State, text: str, hits: Sequence[Hit]) -> Check:
    firsts = {where(hit.passage.place): hit.passage.place for hit in reversed(hits)}
    places = [firsts[name] for name in dict.fromkeys(where(hit.passage.place) for hit in hits)]
    return Check(state, text, tuple(places[:PLACES]), hits[0].printed if hits else "")


def _wheres(hits: Sequence[Hit]) -> str:
    """As in "Table 1, Table 2 and 3 more places"."""
    names = list(dict.fromkeys(map(_where, (hit.passage for hit in hits))))
    rest = [count(len(names) - PLACES, "more place")] if len(names) > PLACES else []
    return listing([*names[:PLACES], *rest])


def _where(passage: Passage) -> str:
    if passage.table or not passage.section:
        return where(passage.place)
    return f"{'a table in ' * bool(passage.grid)}“{shorten(passage.section, 50)}”"


def _in_general(dossier: Dossier, kind: str) -> Iterator[Check]:
    """What the paper has of a kind, for an objection that names nothing."""
    if kind == "citation":
        return
    experiments = dossier.experiments or read_experiments(dossier.paper)
    if entries := experiments.baselines if kind == "baseline" else experiments.datasets:
        names = listing([entry.name for entry in entries[:LISTED]])
        text = f"Its {'baselines' if kind == 'baseline' else 'data sets'} include {names}"
        yield Check("near", text, entries[0].places[:1])


def _of_topic(search: PaperSearch, topic: Topic, point: Point) -> Check:
    """The passages on the topic that are most like the objection."""
    said = " ".join(voice.text for voice in point.voices if topic in voice.objection.kinds)
    found = search.reporting(topic)
    found = [passage for passage in found if passage.form != "heading"] or found
    if not found:
        doubtful = topic != "ablation" and any(map(_is_exhibit, on_topic(topic, search.passages)))
        if doubtful or not search.is_whole:
            return Check("unknown", f"No {_TOPIC_NAMES[topic]} was recognised")
        return Check("lacks", f"No {_TOPIC_NAMES[topic]} was found")
    ranked = _closest_first(said, found, search.paper.title)
    asked = {name: words for name, words in _MEASURES[topic].items() if words.search(said)}
    tables = {label for kind, label in _EXHIBIT.findall(said) if kind.lower() == "tab"}
    shown = {name: [p for p in ranked if _shows(p, words)] for name, words in asked.items()}
    if topic == "variance" and tables:
        shown = {name: [p for p in each if p.table in tables] for name, each in shown.items()}
    if present := {name: each for name, each in shown.items() if each}:
        hits = [Hit(each[0], "") for each in present.values()]
        is_all = len(present) == len(asked) and (tables or not _EXHIBIT.search(said))
        text = f"It reports {listing(list(present))} in {_wheres(hits)}"
        return _found("has" if is_all else "near", text, hits)
    hits = [Hit(passage, "") for passage in ranked[:PLACES]]
    closest = "closest ablation is" if topic == "ablation" else f"closest passage on {topic} is"
    return _found("near", f"Its {closest} in {_wheres(hits[:1])}", hits)


def _closest_first(said: str, passages: Sequence[Passage], title: str) -> list[Passage]:
    """The title's words are left out, or any passage that names the method would be close."""
    common = set(map(fold, title.split()))
    rest = " ".join(word for word in said.split() if fold(word) not in common)
    [fit] = likeness([rest], [f"{p.text} {p.grid.caption if p.grid else ''}" for p in passages])
    return [passages[i] for i in (-fit).argsort(kind="stable")]


def _is_exhibit(passage: Passage) -> bool:
    return passage.form not in ("prose", "heading")


def _shows(passage: Passage, measure: re.Pattern[str]) -> bool:
    """Whether a table or a caption reports the measure. A sentence may only promise it."""
    return _is_exhibit(passage) and bool(measure.search(passage.text.replace("\\pm", "±")))
