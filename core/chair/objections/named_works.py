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
from graphmind.core.chair.objections.entries import (
    TITLE_WORDS,
    has_title,
    is_longer_title,
    own_list,
    parse_entry,
    written_out,
)
from graphmind.core.chair.objections.joining import Naming, Way, adjoins, one_work
from graphmind.core.chair.objections.name_lookup import (
    by_first_author,
    by_initials,
    cited_by_name,
    find_by_name,
)
from graphmind.core.chair.objections.name_spans import spans_in
from graphmind.core.chair.objections.names import Name
from graphmind.core.chair.objections.remarks import Remark, remarks_in
from graphmind.core.library import Library
from graphmind.core.records.neighbours import TIMING_NAMES, Timing, Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.identifiers import ARXIV_MENTION, find_doi
from graphmind.core.support.record import Record
from graphmind.core.support.text import fold, locate, shorten
from graphmind.core.works.dates import timing
from graphmind.core.works.identity import WorkIndex
from graphmind.core.works.names import title_name
from graphmind.core.works.references import QUOTABLE_TITLE, as_work
from graphmind.core.works.screen import Screen

MAX_MENTIONS = 150  # Of each kind, in one review.
OWN_USES = 5  # A paper that uses a name this often, and never with a citation, coined it.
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
    way: Way = "title"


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
        listed = {item: self._listed(item.entry) for item in written_out(text)[:MAX_MENTIONS]}
        kept = [Mention(item.start, item.end, named) for item, named in listed.items()]
        by_label = {item.label: named for item, named in listed.items() if item.label}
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
        data = list(self._data_sets(text))
        works = (m for m in kept if not any(_cites(m, span, text) for span in data))
        others = (m for m in works if not self.screen.is_version(m.named.work))
        return self._joined(sorted(others, key=lambda m: m.start), text)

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
        remarks = (remark for text in self.reviews for remark in remarks_in(text))
        summaries = (remark.text for remark in remarks if remark.section == "summary")
        paper = self.screen.paper
        return name_patterns.own_names(paper.title, " ".join([paper.abstract, *summaries]))

    @cached_property
    def cited_for(self) -> dict[str, NamedWork]:
        """By folded name, the work of the paper's references that any review gives for it."""
        names = ((n, text) for text in self.reviews for r in remarks_in(text) for n in r.names)
        works = ((fold(name.text), work_at(name, self.mentions(text))) for name, text in names)
        return {name: named for name, named in works if named and named.cited}

    @cached_property
    def _arxiv_ids(self) -> dict[str, str]:
        """By title. An id tells when a work first appeared, often long before its venue."""
        return {fold(r.title): r.arxiv_id for r in self._given if r.arxiv_id}

    @cached_property
    def _given(self) -> list[Reference]:
        """The references that the reviewers list."""
        return [parse_entry(item.entry) for text in self.reviews for item in own_list(text)]

    def _data_sets(self, text: str) -> Iterator[range]:
        """Where a data set stands that is no rival of the paper.

        That is one which the paper uses, and any in an objection to the novelty, unless the paper
        offers a data set too.
        """
        objections = [] if _offers_data(self.screen.paper.title) else objections_in(text)
        for name in (name for remark in remarks_in(text) for name in remark.names):
            reference = self._reference_called(name.text)
            is_data = name.role == "dataset" or (reference and _offers_data(reference.title))
            if is_data and (not name.asked or any(name.start in o.span for o in objections)):
                yield range(name.start, name.end)

    def _listed(self, entry: str) -> NamedWork:
        given = parse_entry(entry)
        for mention in self._titles(entry):
            work = mention.named.work
            if not is_longer_title(given, entry[mention.end :], work.title):
                return self.named(work.but(arxiv_id=work.arxiv_id or given.arxiv_id))
        named = self._looked_up(given)
        if not named.found and not has_title(given):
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
        """Known titles, other than those that are only a part of a longer one."""
        found = list(islice(self._known_titles(text), MAX_MENTIONS))
        quoted = list(name_patterns.quoted_titles(text))
        for mention in found:
            around = (m for m in found if m.start <= mention.start and mention.end <= m.end)
            is_longest = all(m.end - m.start == mention.end - mention.start for m in around)
            if is_longest and not any(_is_within(mention, end, t) for _, end, t, _ in quoted):
                yield mention

    def _known_titles(self, text: str) -> Iterator[Mention]:
        folded, seen = fold(text), set()
        # A short title counts only where it is written with capitals, as a name is.
        phrases = (text[start:end] for start, end in spans_in(text))
        short = {fold(phrase) for phrase in phrases if len(phrase.split()) >= TITLE_WORDS}
        titles = ((fold(r.title), r) for r in self._references)
        cited = (r for title, r in titles if len(title) >= QUOTABLE_TITLE or title in short)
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
            yield Mention(*match.span(), self._looked_up(given), way="link")
        for match in name_patterns.LINK.finditer(text):
            given = Reference(id="", title=shorten(match[0], 80), doi=find_doi(match[0]))
            yield Mention(*match.span(), self._looked_up(given), way="link")

    def _markers(self, text: str, own: dict[str, NamedWork]) -> Iterator[Mention]:
        """A number means the reviewer's own list if it is there, and else the paper's."""
        numbered = {reference.id: reference for reference in self._references}
        for match in name_patterns.MARKER.finditer(text):
            labels = list(name_patterns.labels_in(match[1]))
            if "0" in labels or re.search(r"(?:\\in|[∈=]) ?$", text[: match.start()][-5:]):
                continue  # An interval.
            for label in labels:
                if label in own:
                    named = own[label]
                elif label in numbered:
                    named = self._looked_up(numbered[label])
                elif label.isdigit() and len(label) < 4 and not own:
                    named = self._unknown(f"Reference [{label}]")
                else:
                    continue
                yield Mention(*match.span(), named, way="marker")

    def _author_years(self, text: str, own: Sequence[NamedWork]) -> Iterator[Mention]:
        for match in name_patterns.author_years(text):
            name, year = match["first"], int(match["year"] or 0) or None
            listed = by_first_author(name, year, [named.work for named in own])
            cited = listed or by_first_author(name, year, list(map(as_work, self._references)))
            works = cited or (by_first_author(name, year, self._nearby) if year else [])
            if len(works) != 1:
                named = self._unknown(f"{name}{match['others'] or match['undated'] or ''}", year)
            elif listed:
                named = next(named for named in own if named.work == works[0])
            elif cited:
                named = self._looked_up(
                    next(r for r in self._references if r.title == works[0].title)
                )
            else:
                named = self.named(works[0])
            yield Mention(*match.span(), named, way="author")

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
        for remark in remarks_in(text):
            inside = any(remark.start in span for span in objections)
            objecting = inside or bool(remark.kinds)
            for name in remark.names:
                if named := self._called(name, remark, listed, objecting=objecting):
                    in_passing = not ((inside and named.found) or fold(name.text) in listed)
                    yield Mention(name.start, name.end, named, in_passing, way="name")

    def _called(
        self, name: Name, remark: Remark, listed: dict[str, NamedWork], *, objecting: bool
    ) -> NamedWork | None:
        paper, is_asked = self.screen.paper, objecting and name.asked
        if name.text in self.own_names:
            return None
        if named := listed.get(fold(name.text)):
            return named
        if name.text in paper.abstract and not is_asked:
            return None  # It is the paper's topic, as "MCTS" may be.
        if reference := self._reference_called(name.text):
            return self._looked_up(reference)
        if objecting and (work := self._by_name(name.text)):
            return self.named(work)
        uses = sum(section.text.count(name.text) for section in paper.sections)
        is_rival = uses < OWN_USES if is_asked else remark.tone == "against" and not uses
        is_work = is_rival and name.role == "method" and name.text not in paper.abstract
        return self._unknown(name.text) if is_work else None

    def _joined(self, mentions: list[Mention], text: str) -> list[Mention]:
        for i in range(len(mentions) - 1):
            one, other = pair = mentions[i : i + 2]
            if one.end <= other.start and adjoins(text[one.end : other.start], one.way, other.way):
                first, second = (Naming(m.named.work, m.named.found, m.way) for m in pair)
                if both := one_work(first, second, self.screen):
                    named = self.named(both.work, found=both.found)
                    mentions[i : i + 2] = (m._replace(named=named, in_passing=False) for m in pair)
        return mentions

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


def work_at(name: Name, mentions: Sequence[Mention]) -> NamedWork | None:
    """The work of this name or of the citation after it, but not of the next name in a list."""
    own = [m for m in mentions if m.start == name.start]
    after = [m for m in mentions if 0 <= m.start - name.end <= 2 and m.way != "name"]
    return max((m.named for m in own + after), key=lambda named: named.found, default=None)


def _is_within(mention: Mention, end: int, title: str) -> bool:
    """Whether it is only a part of the quoted title that ends there, other than its main title."""
    parts = map(fold, [title, *title.split(":")])
    return end - len(title) < mention.end <= end and fold(mention.named.work.title) not in parts


def _offers_data(title: str) -> bool:
    return any(word in fold(title) for word in ("bench", "dataset", "corpus"))


def _cites(mention: Mention, name: range, text: str) -> bool:
    """Whether it is this name, or the number, link or authors right after it."""
    if mention.way in ("title", "name"):
        return mention.way == "name" and mention.start == name.start
    return 0 <= mention.start - name.stop < 5 and adjoins(
        text[name.stop : mention.start], mention.way
    )


def distinct(mentions: Sequence[Mention]) -> list[NamedWork]:
    """The first naming of each work."""
    index: WorkIndex[Mention] = WorkIndex()
    firsts = (m for m in mentions if index.setdefault(m.named.work, m) is m)
    return [mention.named for mention in firsts]
