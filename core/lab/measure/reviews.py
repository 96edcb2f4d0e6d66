"""How well reviews are read: their objections, and the works that those name."""

import re
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from graphmind.core.benchmark import datasets
from graphmind.core.chair.objections.analysis import FLAG_NAMES, ReviewAnalysis
from graphmind.core.chair.objections.named_works import Resolver
from graphmind.core.chair.objections.remarks import remarks_in
from graphmind.core.chair.opinions import from_review
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._gold import f1
from graphmind.core.lab.measure._review_sentences import labelled_sentences
from graphmind.core.library import Library
from graphmind.core.records.policy import Policy
from graphmind.core.records.reviews import Review
from graphmind.core.works.screen import Screen

_KEYWORDS = re.compile("novel|original|incremental|innovat", re.IGNORECASE)


def measure(data: Path) -> list[Figure]:
    return [*_sentences(data), *_reviews(data)]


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
    objecting = [reading for reading in readings if reading.objections]
    yield Figure(
        name="Reviews with an objection that score novelty 2 or less",
        value=fmean(reading.entry.label == 0 for reading in objecting),
        baseline=fmean(reading.entry.label == 0 for reading in readings),
        note=f"{len(objecting)} of {len(readings)} test reviews object; the baseline is of all",
    )
    works = [n for r in objecting for o in r.objections for n in r.named_in(o.remarks)]
    yield Figure(
        name="Works named in objections that are found in the references or the library",
        value=fmean(named.found for named in works),
        note=f"{len(works):,} works, with {len(Library.default()):,} papers in the library",
    )
    for flag, name in FLAG_NAMES.items():
        flagged = fmean(flag in reading.flags for reading in objecting)
        yield Figure(name=f"Reviews with an objection that are flagged “{name}”", value=flagged)
