"""The works that a review names, found in the paper's references and the library, and dated."""

import datetime as dt
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from graphmind.core.chair.objections import name_patterns
from graphmind.core.chair.objections.detection import objections_in
from graphmind.core.chair.objections.name_lookup import (
    by_initials,
    cited_by_name,
    find_by_name,
)
from graphmind.core.chair.objections.remarks import remarks_in
from graphmind.core.library import Library
from graphmind.core.reading.names import surname
from graphmind.core.reading.references import parse_reference
from graphmind.core.records.neighbours import TIMING_NAMES, Timing, Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.identifiers import ARXIV_MENTION, find_doi
from graphmind.core.support.record import Record
from graphmind.core.support.text import fold, locate, shorten
from graphmind.core.works.dates import timing
from graphmind.core.works.identity import WorkIndex
from graphmind.core.works.names import is_coined, title_name
from graphmind.core.works.references import QUOTABLE_TITLE, as_work
from graphmind.core.works.screen import Screen

MAX_MENTIONS = 150  # Of each kind, in one review.
TITLE_WORDS = 3  # A shorter title was misread from a reviewer's free-form reference.
NEARBY_WORKS = 300  # "Wang et al. (2021)" is sought only among the works nearest to the paper.


class NamedWork(Record):
    work: Work  # As the review gives it, unless `found`.
    found: bool  # In the paper's references or the library.
    when: Timing
    cited: bool | None  # None where that cannot be told.

    @property
    def is_dated(self) -> bool:
        return bool(self.work.year or self.work.date or self.work.arxiv_id)

    @property
    def when_name(self) -> str:
        return TIMING_NAMES[self.when]


class Mention(NamedTuple):
    start: int
    end: int
    named: NamedWork
    in_passing: bool = False  # By a short name alone, as a data set or a backbone is.


@dataclass(frozen=True)
class Resolver:
    """Finds the works that reviews name. It stays offline, as reviews are confidential."""

    screen: Screen
    libraries: Sequence[Library] = ()
    reviews: Sequence[str] = ()  # All of the paper's, so that what one tells holds for each.

    def mentions(self, text: str, objections: Sequence[range] | None = None) -> list[Mention]:
        """The works that a text names, in order. Of overlapping namings, the surer is kept."""
        if objections is None:
            objections = [objection.span for objection in objections_in(text)]
        return self._mentions(text, tuple(objections))

    @cached_property
    def _mentions(self) -> Callable[[str, tuple[range, ...]], list[Mention]]:
        return cache(self._find_mentions)

    def _find_mentions(self, text: str, objections: Sequence[range]) -> list[Mention]:
        text = text.replace("\N{NON-BREAKING HYPHEN}", "-")
        listed = {
            item: self._listed(item.entry) for item in name_patterns.own_list(text)[:MAX_MENTIONS]
        }
        kept = [Mention(item.start, item.end, named) for item, named in listed.items()]
        by_label = {item.label: named for item, named in listed.items()}
        for found in (
            self._titles(text),
            self._identifiers(text),
            self._markers(text, by_label),
            self._quoted_titles(text),
            self._author_years(text, [*listed.values()]),
            self._method_names(text, [*listed.values()], objections),
        ):
            taken = {at for mention in kept for at in range(mention.start, mention.end)}
            free = (m for m in found if taken.isdisjoint(range(m.start, m.end)))
            kept += islice(free, MAX_MENTIONS)
        others = (m for m in kept if not self.screen.is_version(m.named.work))
        return list(_joined(sorted(others, key=lambda m: m.start), text))

    def named(self, work: Work, *, found: bool = True) -> NamedWork:
        """The work as the paper's other pages date it, with any arXiv id that a review gives."""
        arxiv_id = work.arxiv_id or self._arxiv_ids.get(fold(work.title))
        candidate = self.screen.describe(work.but(arxiv_id=arxiv_id))
        return NamedWork(
            work=candidate.work,
            found=found or bool(candidate.cited),
            when=candidate.timing,
            cited=candidate.cited if found else None,
        )

    @cached_property
    def own_names(self) -> set[str]:
        summaries = (r.text for text in self.reviews for r in remarks_in(text) if r.in_summary)
        paper = self.screen.paper
        return name_patterns.own_names(paper.title, " ".join([paper.abstract, *summaries]))

    @cached_property
    def _arxiv_ids(self) -> dict[str, str]:
        """By title. An id tells when a work first appeared, often long before its venue."""
        return {fold(r.title): r.arxiv_id for r in self._given if r.arxiv_id}

    @cached_property
    def _given(self) -> list[Reference]:
        """The references that the reviewers list."""
        return [
            _parsed(item.entry) for text in self.reviews for item in name_patterns.own_list(text)
        ]

    def _listed(self, entry: str) -> NamedWork:
        given = _parsed(entry)
        for mention in self._titles(entry):
            work = mention.named.work
            return self.named(work.but(arxiv_id=work.arxiv_id or given.arxiv_id))
        named = self._looked_up(given)
        if not named.found and len(re.findall(r"\w+", given.title)) < TITLE_WORDS:
            return named.but(work=named.work.but(title=shorten(entry.strip("*_"), 160)))
        return named

    @cached_property
    def _looked_up(self) -> Callable[[Reference], NamedWork]:
        return cache(self._look_up)

    def _look_up(self, given: Reference) -> NamedWork:
        as_given = as_work(given)
        reference = self.screen.reference_to(as_given)
        works = (library.find([reference or given])[0] for library in self.libraries)
        if work := next(filter(None, works), reference and as_work(reference)):
            return self.named(work.but(arxiv_id=work.arxiv_id or as_given.arxiv_id))
        return self.named(as_given, found=False)

    def _titles(self, text: str) -> Iterator[Mention]:
        folded, seen = fold(text), set()
        cited = (r for r in self._references if len(fold(r.title)) >= QUOTABLE_TITLE)
        for named in (
            *(self._looked_up(r) for r in cited if fold(r.title) in folded),
            *(self.named(w) for library in self.libraries for w in library.titles_in(text)),
        ):
            start = 0
            while named.work.id not in seen and (span := locate(named.work.title, text[start:])):
                yield Mention(start + span[0], start := start + span[1], named)
            seen.add(named.work.id)

    def _identifiers(self, text: str) -> Iterator[Mention]:
        for match in ARXIV_MENTION.finditer(text):
            given = Reference(id="", title=f"arXiv:{match['id']}", arxiv_id=match["id"])
            yield Mention(*match.span(), self._looked_up(given))
        for match in name_patterns.LINK.finditer(text):
            given = Reference(id="", title=shorten(match[0], 80), doi=find_doi(match[0]))
            yield Mention(*match.span(), self._looked_up(given))

    def _markers(self, text: str, own: dict[str, NamedWork]) -> Iterator[Mention]:
        """A number means the reviewer's own list if it is there, and else the paper's."""
        numbered = {reference.id: reference for reference in self._references}
        for match in name_patterns.MARKER.finditer(text):
            labels = list(name_patterns.labels_in(match[1]))
            if "0" in labels or re.search(r"(?:\\in|[∈=]) ?$", text[: match.start()][-5:]):
                continue  # An interval.
            for label in labels:
                if label in own:
                    yield Mention(*match.span(), own[label])
                elif label in numbered:
                    yield Mention(*match.span(), self._looked_up(numbered[label]))
                elif label.isdigit() and len(label) < 4 and not own:
                    yield Mention(*match.span(), self._unknown(f"Reference [{label}]"))

    def _author_years(self, text: str, own: Sequence[NamedWork]) -> Iterator[Mention]:
        for match in name_patterns.author_years(text):
            name, year = fold(match["first"]), int(match["year"] or 0) or None
            if work := _only(name, year, [named.work for named in own]):
                named = next(named for named in own if named.work == work)
            elif work := _only(name, year, [as_work(r) for r in self._references]):
                named = self._looked_up(next(r for r in self._references if r.title == work.title))
            elif year and (work := _only(name, year, self._nearby)):
                named = self.named(work)
            else:
                authors = f"{match['first']}{match['others'] or match['undated'] or ''}"
                named = self._unknown(authors, year)
            yield Mention(*match.span(), named)

    def _quoted_titles(self, text: str) -> Iterator[Mention]:
        for start, end, title, year in name_patterns.quoted_titles(text):
            named = self._looked_up(Reference(id="", title=title, year=year))
            if named.found or not self.screen.paper.quote(title).verified:
                yield Mention(start, end, named)

    def _method_names(
        self, text: str, own: Sequence[NamedWork], objections: Sequence[range]
    ) -> Iterator[Mention]:
        """Outside an objection, a name counts only if the review lists it or the paper cites it."""
        listed = {fold(title_name(named.work.title)): named for named in own}
        for match in name_patterns.names(text):
            name, key = match[0], fold(match[0])
            objecting = any(match.start() in span for span in objections)
            if name in self.own_names or not (objecting or is_coined(name)):
                continue
            is_work = name_patterns.is_spoken_of_as_a_work(match)
            if key in listed:
                yield Mention(*match.span(), listed[key])
            elif name.isupper() and name in self.screen.paper.abstract and not is_work:
                continue  # It is the paper's topic, as "MCTS" may be.
            elif reference := self._reference_called(name):
                yield Mention(*match.span(), self._looked_up(reference), not objecting)
            elif objecting and is_coined(name):
                if work := self._by_name(name):
                    yield Mention(*match.span(), self.named(work))
                elif is_work and name not in self.screen.paper.abstract:
                    yield Mention(*match.span(), self._unknown(name), in_passing=True)

    def _reference_called(self, name: str) -> Reference | None:
        spelled_out = self._by_initials.get(fold(name)) if name.isupper() else None
        return self._cited_by_name.get(fold(name)) or spelled_out

    @cached_property
    def _by_initials(self) -> dict[str, Reference]:
        return by_initials([*self._references, *self._given])

    @cached_property
    def _cited_by_name(self) -> dict[str, Reference]:
        return cited_by_name(self.screen.paper)

    @cached_property
    def _by_name(self) -> Callable[[str], Work | None]:
        topic = f"{self.screen.paper.title}. {self.screen.paper.abstract}"
        return cache(lambda name: find_by_name(name, topic, self.libraries))

    def _unknown(self, title: str, year: int | None = None) -> NamedWork:
        work = Work(id=title, title=title, year=year)
        return NamedWork(
            work=work, found=False, when=timing(work, self.screen.submitted), cited=None
        )

    @property
    def _references(self) -> Sequence[Reference]:
        return self.screen.paper.references

    @cached_property
    def _nearby(self) -> list[Work]:
        query = self.screen.query.but(before=dt.date.today() + dt.timedelta(days=366))
        return [work for library in self.libraries for work in library.similar(query, NEARBY_WORKS)]


def distinct(mentions: Sequence[Mention]) -> list[NamedWork]:
    """The first naming of each work."""
    index: WorkIndex[Mention] = WorkIndex()
    firsts = (m for m in mentions if index.setdefault(m.named.work, m) is m)
    return [mention.named for mention in firsts]


def _only(name: str, year: int | None, works: Sequence[Work]) -> Work | None:
    """The one work by this first author in this year, or else a year off, as a preprint is."""
    by_author = [w for w in works if w.authors and fold(surname(w.authors[0])) == name]
    for slack in (0, 1):
        fitting = {
            fold(w.title): w for w in by_author if not year or abs((w.year or year) - year) <= slack
        }
        if fitting:
            return fitting.popitem()[1] if len(fitting) == 1 else None
    return None


def _parsed(entry: str) -> Reference:
    plain = re.sub(r"\*|\b_+|_+\b", "", entry)
    return parse_reference(re.sub(r"\bet\.? ?al\b[.,]* *", "et al. ", plain), "")


def _joined(mentions: Sequence[Mention], text: str) -> Iterator[Mention]:
    """In "FooNet [3]" or "Title (Li et al., 2020)", an unknown part is the work beside it."""
    for i, mention in enumerate(mentions):
        beside = (m for m in mentions[max(0, i - 1) : i + 2] if m.start != mention.start)
        for other in beside if not mention.named.found else ():
            gap = text[min(mention.end, other.end) : max(mention.start, other.start)]
            surer = other.named.found or (mention.in_passing and not other.in_passing)
            if surer and re.fullmatch(r"[*”\"\]]{0,2} ?[(\[]?", gap):
                mention = mention._replace(named=other.named, in_passing=False)
                break
        yield mention
