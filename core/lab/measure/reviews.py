"""How well reviews are read: their objections, and the works that those name."""

import re
from collections.abc import Iterator, Set
from pathlib import Path
from statistics import fmean

from rapidfuzz import fuzz

from graphmind.core.benchmark import datasets
from graphmind.core.chair.objections.analysis import FLAG_NAMES, ReviewAnalysis
from graphmind.core.chair.objections.kinds import KINDS, OMISSIONS
from graphmind.core.chair.objections.named_works import Resolver, distinct
from graphmind.core.chair.objections.names import names_in
from graphmind.core.chair.objections.remarks import remarks_in
from graphmind.core.chair.opinions import from_review
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._gold import f1
from graphmind.core.lab.measure._review_sentences import (
    COMPLAINTS,
    NAMES,
    labelled_sentences,
    marked,
)
from graphmind.core.library import Library
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy
from graphmind.core.records.reviews import Review
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import fold
from graphmind.core.works.screen import Screen

SAME_TITLE = 90  # Out of 100.

_KEYWORDS = re.compile("novel|original|incremental|innovat", re.IGNORECASE)


def measure(data: Path) -> list[Figure]:
    return [*complaints(data), *_sentences(data), *_names(data), *_suggested(data), *_reviews(data)]


def complaints(data: Path, split: str = "test") -> Iterator[Figure]:
    """A point is a paragraph or list item, and it counts once for each kind that it raises."""
    found, labelled = set[tuple[str, int, int]](), set[tuple[str, int, int]]()
    for number, review in enumerate(marked(COMPLAINTS, data, split)):
        for remark in remarks_in(review.text):
            kinds = (m.label for m in review.marks if m.start < remark.end and remark.start < m.end)
            labelled |= {(kind, number, remark.passage) for kind in kinds}
            found |= {(kind, number, remark.passage) for kind in remark.kinds}
    for name, wanted in [("any omission", OMISSIONS), *((kind, (kind,)) for kind in KINDS)]:
        ours, theirs = ({p for p in points if p[0] in wanted} for points in (found, labelled))
        yield _agreement(f"Points that raise {name}", ours, theirs)


def _names(data: Path) -> Iterator[Figure]:
    found, labelled = set[tuple[str, int, int]](), set[tuple[str, int, int]]()
    for number, sentence in enumerate(marked(NAMES, data, "test")):
        labelled |= {(mark.label, number, mark.start) for mark in sentence.marks}
        for name in names_in(sentence.text.replace("\n", " ")):
            found.add((f"asked-{name.role}" if name.asked else name.role, number, name.start))
    yield _agreement("Names", {name[1:] for name in found}, {name[1:] for name in labelled})
    for role in ("method", "dataset"):
        ours, theirs = (
            {n for n in names if n[0] == f"asked-{role}"} for names in (found, labelled)
        )
        yield _agreement(f"Names of a {role} that is asked for", ours, theirs)


def _agreement(name: str, found: Set[object], labelled: Set[object]) -> Figure:
    hits = len(found & labelled)
    return Figure(
        name=f"{name}, F1",
        value=2 * hits / (len(found) + len(labelled)),
        note=f"precision {hits / len(found):.2f}, recall {hits / len(labelled):.2f}, "
        f"of {len(labelled)} model-labelled",
    )


def _suggested(data: Path) -> Iterator[Figure]:
    """The set has no papers, so the works are sought in the library alone."""
    recalled, works = list[bool](), 0
    for row in read_jsonl(data / "gold" / "review-suggested-works.jsonl.xz"):
        text = "\n\n".join(row["review"].values())
        resolver = Resolver(Screen(Paper(title=""), Policy()), [Library.default()], [text])
        mentions = resolver.mentions(text)
        said = [fold(s) for m in mentions for s in (text[m.start : m.end], m.named.work.title)]
        for title in map(fold, row["suggested"]):
            recalled.append(any(title in s or fuzz.ratio(title, s) >= SAME_TITLE for s in said))
        works += len(distinct(mentions))
    yield Figure(
        name="Works that reviewers suggest and that are picked out, recall",
        value=fmean(recalled),
        note=f"of {len(recalled)}, among {works} works picked out",
    )


def _sentences(data: Path) -> Iterator[Figure]:
    sentences = list(labelled_sentences(data, "test"))
    labels = [sentence.tone == "against" for sentence in sentences]
    found = [any(r.tone == "against" for r in remarks_in(s.text)) for s in sentences]
    keyword = [bool(_KEYWORDS.search(sentence.text)) for sentence in sentences]
    hits = sum(one and other for one, other in zip(found, labels, strict=True))
    yield Figure(
        name="Objecting sentences, F1",
        value=f1(found, labels),
        baseline=f1(keyword, labels),
        note=f"{sum(labels)} of {len(labels)} model-labelled test sentences object; the baseline "
        "looks for “novel”, “original”, “incremental” or “innovat”",
    )
    yield Figure(name="Objecting sentences, precision", value=hits / sum(found))
    yield Figure(name="Objecting sentences, recall", value=hits / sum(labels))


def _reviews(data: Path) -> Iterator[Figure]:
    readings = []
    for paper in datasets.load(data / "benchmark" / "neurips2025-reviewed.jsonl.xz", "test"):
        reviews = [Review(text=r.text, scores={"novelty": r.score}) for r in paper.scored_reviews]
        screen, texts = Screen(paper.paper(), Policy()), [review.text for review in reviews]
        resolver = Resolver(screen, [Library.default()], texts)
        readings += [ReviewAnalysis(from_review(review), resolver) for review in reviews]
    objecting = [reading for reading in readings if reading.novelty_objections]
    yield Figure(
        name="Reviews with an objection that score novelty 2 or less",
        value=fmean(reading.entry.label == 0 for reading in objecting),
        baseline=fmean(reading.entry.label == 0 for reading in readings),
        note=f"{len(objecting)} of {len(readings)} test reviews object; the baseline is of all",
    )
    works = [n for r in objecting for o in r.novelty_objections for n in r.named_in(o.remarks)]
    yield Figure(
        name="Works named in objections that are found in the references or the library",
        value=fmean(named.found for named in works),
        note=f"{len(works):,} works, with {len(Library.default()):,} papers in the library",
    )
    for flag, name in FLAG_NAMES.items():
        flagged = fmean(flag in reading.flags for reading in objecting)
        yield Figure(name=f"Reviews with an objection that are flagged “{name}”", value=flagged)
