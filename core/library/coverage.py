"""Which conference editions the library holds in full, and which years it lacks."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Protocol, Self

from pydantic import Field

from graphmind.core.library.editions import all_series
from graphmind.core.records.venues import conferences, find_edition
from graphmind.core.support.record import Record

ANTHOLOGIES = "ML Anthology and the ACL Anthology"  # The imports whose bookmark is a `Downloaded`.
CONFERENCES = "The conferences' own lists"

_ALL = 0.99  # Of an edition's known size. Lists differ by a few withdrawn papers.
_MOST = 0.8  # Of a downloaded edition. Some of its papers count under an earlier workshop.
_FEW = 0.1  # Of an earlier year's papers. No conference shrinks so far.
_PAPERS_A_YEAR = 10  # With fewer, a venue is somebody's selection, and has no holes.

Counts = Mapping[str, Mapping[int | None, int]]  # Papers by venue and year.


class Downloaded(Record):
    """The editions that a download has taken, by names such as "iclr 2026"."""

    whole: dict[str, int] = Field(default_factory=dict)  # The papers of each that arrived whole.
    cut_short: tuple[str, ...] = ()

    def with_whole(self, edition: str, papers: int) -> Self:
        others = [name for name in self.cut_short if name != edition]
        return self.but(whole=self.whole | {edition: papers}, cut_short=others)


class Counted(Protocol):
    def coverage(self) -> Counts: ...

    def bookmark(self, name: str) -> str | None: ...


class Venue(Record):
    """What the library holds of one venue."""

    name: str
    years: dict[int | None, int]  # The papers of each.
    missing: tuple[int, ...]  # Years since the first in which it met, and of which nothing is held.
    partial: tuple[int, ...]

    @property
    def papers(self) -> int:
        return sum(self.years.values())

    @property
    def span(self) -> str:
        known = sorted(filter(None, self.years))
        return "–".join(map(str, sorted({*known[:1], *known[-1:]}))) or "undated"

    @property
    def holes(self) -> str:
        """As in "lacks 2018–2020, 2026; only part of 2003"."""
        kinds = {"lacks": self.missing, "only part of": self.partial}
        return "; ".join(f"{kind} {_spans(years)}" for kind, years in kinds.items() if years)


class Coverage:
    """The library's counts, set against the editions that exist and their sizes."""

    def __init__(self, counts: Counts, downloads: Iterable[Downloaded] = ()) -> None:
        self.counts: dict[str, Counter[int | None]] = defaultdict(Counter)
        for venue, years in counts.items():
            self.counts[venue.lower() if venue.lower() in all_series() else venue].update(years)
        self._downloads = list(downloads)

    @classmethod
    def of(cls, library: Counted) -> Self:
        downloads = [downloaded(library, name) for name in (ANTHOLOGIES, CONFERENCES)]
        return cls(library.coverage(), downloads)

    def holds_in_full(self, venue: str, year: int | None) -> bool:
        """Whether every paper of the conference edition that a reference names is held.

        `venue` is as the reference spells it. False for workshops and journals, and whenever it is
        not known. Papers in Findings are often cited under their conference, so they must be held.
        """
        if not (edition := find_edition(venue, year)):
            return False
        if not (series := all_series().get(edition.venue.lower())):
            return False
        has_findings = series.findings and edition.year >= series.findings
        parts = [series.venue, "findings"] if has_findings else [series.venue]
        is_whole = all(self._is_whole(part, edition.year) for part in parts)
        return is_whole and edition.year not in series.incomplete

    def venues(self, today: dt.date) -> list[Venue]:
        """Every venue with its holes, the largest first."""
        described = (self._describe(name, today) for name in self.counts)
        return sorted(described, key=lambda venue: -venue.papers)

    def absent(self) -> list[str]:
        """The conferences of the calendar from which nothing is held."""
        editions = (find_edition(v, year) for v, years in self.counts.items() for year in years)
        held = {*self.counts, *(edition.venue.lower() for edition in editions if edition)}
        return [each.name for each in conferences() if each.name.lower() not in held]

    def _is_whole(self, venue: str, year: int) -> bool:
        held, size = self._held(venue, year), all_series()[venue].size(year)
        if size and held >= _ALL * size:
            return True
        listed = (each.whole.get(edition_name(venue, year)) for each in self._downloads)
        is_downloaded = any(n and held >= _MOST * max(n, size or 0) for n in listed)
        return is_downloaded and not self._has_shrunk(venue, year)

    def _is_partial(self, venue: str, year: int) -> bool:
        if venue not in all_series() or self._is_whole(venue, year):
            return False
        return (
            self._held(venue, year) < _ALL * (all_series()[venue].size(year) or 0)
            or self._has_shrunk(venue, year)
            or any(edition_name(venue, year) in each.cut_short for each in self._downloads)
        )

    def _has_shrunk(self, venue: str, year: int) -> bool:
        before = (n for other, n in self.counts[venue].items() if other and other < year)
        return self._held(venue, year) < _FEW * max(before, default=0)

    def _held(self, venue: str, year: int) -> int:
        return self.counts[venue][year] if venue in self.counts else 0

    def _describe(self, venue: str, today: dt.date) -> Venue:
        held = self.counts[venue]
        years = sorted(filter(None, held))
        expected = _years_expected(venue, years, held.total(), today) if years else []
        return Venue(
            name=venue,
            years=held,
            missing=tuple(year for year in expected if year not in held),
            partial=tuple(year for year in years if self._is_partial(venue, year)),
        )


def edition_name(venue: str, year: int | None) -> str:
    return f"{venue.lower()} {year}"


def downloaded(library: Counted, import_name: str) -> Downloaded:
    return Downloaded.model_validate_json(library.bookmark(import_name) or "{}")


def _years_expected(venue: str, held: list[int], papers: int, today: dt.date) -> list[int]:
    """The years in which a venue had papers, from the first that is held."""
    if series := all_series().get(venue):
        years = range(max(held[0], 1950), today.year + 1)
        return [year for year in years if series.is_over(year, today)]
    if not venue or papers < _PAPERS_A_YEAR * len(held):
        return []
    every_other_year = len({year % 2 for year in held}) == 1
    return list(range(held[0], min(held[-1], today.year), 2 if every_other_year else 1))


def _spans(years: Iterable[int]) -> str:
    runs = groupby(enumerate(years), key=lambda pair: pair[1] - pair[0])
    spans = ([year for _, year in run] for _, run in runs)
    return ", ".join(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]) for span in spans)
