"""The methods, data sets and works that an objection asks the paper for."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphmind.core.chair.objections.analysis import ReviewAnalysis
from graphmind.core.chair.objections.detection import Objection
from graphmind.core.chair.objections.named_works import NamedWork, work_at
from graphmind.core.chair.objections.names import Name, asks_for
from graphmind.core.experiments.passages import split_words
from graphmind.core.records.experiments import Experiments
from graphmind.core.support.text import fold, shorten
from graphmind.core.works.names import title_name

TITLE_WORDS = 4  # Fewer may be a bare link or "Li et al.", which cannot be looked for.
_NO_NAMES = ("baseline", "base", "original", "standard")  # As a table may label a row.


class Request(NamedTuple):
    names: tuple[str, ...]  # Two for "Flow Q-Learning (FQL)", and none for a bare title.
    named: NamedWork | None  # The work that a review gives for it.
    sentence: str
    retelling: str  # What the same reviewer says that the paper has.
    is_dataset: bool = False
    is_asked: bool = True  # Else the complaint only mentions it.

    @property
    def title(self) -> str:
        """The work's, if it is one that can be looked for."""
        return self.named.work.title if self.named and _is_titled(self.named) else ""

    @property
    def called(self) -> str:
        return self.names[0] if self.names else f"“{shorten(self.title, 70)}”"

    @property
    def spellings(self) -> list[str]:
        """What the paper may call it."""
        return list(dict.fromkeys(filter(None, [*self.names, title_name(self.title)])))

    @property
    def is_seen(self) -> bool:
        """Whether the reviewer has shown that they know the paper to have it."""
        return not self.keys.isdisjoint(map(fold, split_words(self.retelling)))

    @property
    def keys(self) -> set[str]:
        """Two requests that share one are for the same thing."""
        return {fold(text) for text in (*self.spellings, self.title) if text}


def requests_in(reading: ReviewAnalysis, objection: Objection) -> list[Request]:
    """The names that are asked for, or else those of the complaining sentence. Then the titles."""
    named = list(_by_name(reading, objection))
    mentioned = [r for r in named if objection.kind != "novelty" and r.called in objection.point]
    requests = [request for request in named if request.is_asked] or mentioned
    if objection.kind in ("baseline", "citation"):
        taken = {request.named.work.id for request in named if request.named}
        works = (work for work in reading.works_in(objection) if work.work.id not in taken)
        requests += (
            Request((), w, objection.point, reading.retelling) for w in works if _is_titled(w)
        )
    return without_repeats(requests)


def requests_among(
    experiments: Experiments, reading: ReviewAnalysis, objection: Objection
) -> Iterator[Request]:
    """The paper's own baselines and data sets that it asks for, even as "a random baseline"."""
    for remark in objection.remarks:
        for kind, entries in ("baseline", experiments.baselines), ("dataset", experiments.datasets):
            names = (name for entry in entries if kind in remark.kinds for name in entry.names)
            for name in (name for name in names if fold(name) not in _NO_NAMES):
                said = re.search(rf"(?i)(?<![\w.-]){re.escape(name)}(?![\w+-])", remark.text)
                is_tagged = any(fold(name) in fold(tagged.text) for tagged in remark.names)
                if said and not is_tagged and asks_for(remark.text, *said.span()):
                    yield Request((name,), None, remark.text, reading.retelling, kind == "dataset")


def without_repeats(requests: Sequence[Request]) -> list[Request]:
    kept: list[Request] = []
    for request in sorted(requests, key=lambda request: (not request.is_asked, request.is_seen)):
        if all(request.keys.isdisjoint(other.keys) for other in kept):
            kept.append(request)
    return kept


def _by_name(reading: ReviewAnalysis, objection: Objection) -> Iterator[Request]:
    text, resolver = reading.entry.text, reading.resolver
    mentions = reading.mentions_for(objection)
    cited = [range(m.start, m.end) for m in mentions if m.way in ("title", "author")]
    for remark in objection.remarks:
        names = (name for name in remark.names if name.text not in resolver.own_names)
        outside = [name for name in names if not any(_is_part(name, span) for span in cited)]
        for same in _with_abbreviations(outside, text):
            works = [work_at(name, mentions) for name in same]
            works += [resolver.cited_for.get(fold(name.text)) for name in same]
            yield Request(
                names=tuple(name.text for name in same),
                named=max(filter(None, works), key=lambda named: named.found, default=None),
                sentence=remark.text,
                retelling=reading.retelling,
                is_dataset=same[0].role == "dataset",
                is_asked=any(name.asked for name in same),
            )


def _with_abbreviations(names: Sequence[Name], text: str) -> Iterator[Sequence[Name]]:
    """Each name, with another of its kind that follows it in brackets."""
    rest = list(names)
    while rest:
        first, *others = rest
        second = others[0] if others and others[0].role == first.role else None
        is_gloss = second and text[first.end : second.start].strip("*_ ") == "("
        size = 2 if second and is_gloss and text[second.end : second.end + 1] in ");" else 1
        yield rest[:size]
        del rest[:size]


def _is_part(name: Name, citation: range) -> bool:
    """Whether it is only a word of a citation: an author, or the "GPT-3" of a title."""
    return name.start in citation and (name.start, name.end) != (citation.start, citation.stop)


def _is_titled(named: NamedWork) -> bool:
    title = named.work.title
    return named.found or (len(title.split()) >= TITLE_WORDS and "et al" not in title)
