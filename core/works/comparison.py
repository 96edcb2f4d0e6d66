"""Compares an entry of a reference list with one record, field by field."""

import datetime as dt
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property

from graphmind.core.records.neighbours import FieldDifference, ReferenceField, Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.identifiers import arxiv_month, doi_key, share_an_author
from graphmind.core.support.text import fold
from graphmind.core.works.authors import (
    LONG_LIST,
    AuthorMatch,
    is_printed,
    match_authors,
    may_be_cut,
    people,
)
from graphmind.core.works.identifiers import anthology_id, arxiv_id_of, publishers_doi
from graphmind.core.works.references import DISTINCTIVE_TITLE, names_another_paper
from graphmind.core.works.titles import resembling_title, reworded_title, same_wording
from graphmind.core.works.venues import Venue, names_year, recognise

_YEARS_TO_PUBLISH = 3
_REPOSITORIES = ("10.5555", "10.5281", "10.13140", "10.17863", "10.3929")  # They index any venue.


class Agreement(IntEnum):
    SAME = 0
    UNSURE = 1  # They differ as two versions of a work do, or as two right records of it may.
    DIFFERENT = 2


SAME, UNSURE, DIFFERENT = Agreement


class Comparison:
    """An entry beside one record of a work.

    An entry often has the title or the authors of a preprint and the venue of the published paper,
    so those of any of the work's `versions` will do. `edition` is the one that the entry names, if
    the sources hold all of it.
    """

    def __init__(
        self, entry: Reference, work: Work, versions: Sequence[Work], edition: str
    ) -> None:
        self.entry, self.work, self._versions = entry, work, versions
        self._names_full_edition = bool(edition)
        self._cited_venue, self._known_venue = recognise(entry.venue), _venue_of(work)
        self._same_venue = self._cited_venue.is_same(self._known_venue)
        self._as_preprint = self._cited_venue.kind in ("preprint", "none")

    @cached_property
    def fields(self) -> dict[ReferenceField, Agreement]:
        return {
            "title": self._title(),
            "authors": self._authors(),
            "year": self._year(),
            "venue": self._venue(),
            "doi": self._doi(),
            "arxiv_id": self._arxiv_id(),
        }

    @property
    def agreement(self) -> Agreement:
        return max(self.fields.values())

    @property
    def remoteness(self) -> int:
        """0 for the version that the entry names, 1 for a conference's, and 2 for any other.

        Otherwise a preprint, which contradicts no venue or year, would excuse a wrong one.
        """
        is_named = self._same_venue or (self._same_doi and self._known_venue.kind != "preprint")
        if is_named or self._as_preprint:
            return 0
        return 1 if self._known_venue.kind == "conference" else 2

    @cached_property
    def shares_identifier(self) -> bool:
        arxiv_id = arxiv_id_of(self.entry)
        return self._same_doi or bool(arxiv_id and arxiv_id == arxiv_id_of(self.work))

    @cached_property
    def is_another_paper(self) -> bool:
        """Whether it is a paper whose identifier the entry gives, and not the one described."""
        others = (names_another_paper(self.entry, version) for version in self._versions)
        return self.shares_identifier and all(others)

    @property
    def is_meant(self) -> bool:
        """Whether the entry is about this record, and not about a namesake or a sequel."""
        if self.shares_identifier:
            return True
        in_same_edition = self._same_venue and self._year() == SAME
        if not self._same_title:
            if self._arxiv_id() == DIFFERENT:  # A preprint keeps its id under a new title.
                return False
            may_be_retitled = (self._as_preprint or self._names_full_edition) and self._is_reworded
            is_close = in_same_edition and resembling_title(self.entry.title, self.work.title)
            return (may_be_retitled or is_close) and self._same_team
        if (match := self._people) and (match.sure or match.shared > len(match.added)):
            return True
        is_distinctive = len(fold(self.work.title)) >= DISTINCTIVE_TITLE
        if match:
            is_near = abs((self.entry.year or 0) - (self.work.year or 0)) <= _YEARS_TO_PUBLISH
            return in_same_edition or (is_distinctive and (is_near or self._names_full_edition))
        return is_distinctive or self._year() == SAME

    @property
    def is_same_work(self) -> bool:
        """Whether the record's abstract is surely that of the work that the entry describes."""
        if self.is_another_paper or self._has_other_authors:
            return False
        return self._same_title or self.shares_identifier or self._is_reworded

    def differences(self, at_least: Agreement) -> list[FieldDifference]:
        cited, known = shown(self.entry), shown(self.work)
        return [
            FieldDifference(field=field, cited=cited[field], known=known[field])
            for field, agreement in self.fields.items()
            if agreement >= at_least
        ]

    @cached_property
    def _same_title(self) -> bool:
        return any(same_wording(self.entry.title, each.title) for each in self._versions)

    @property
    def _is_reworded(self) -> bool:
        return reworded_title(self.entry.title, self.work.title)

    @cached_property
    def _people(self) -> AuthorMatch | None:
        """The match with the nearest version's authors. None where either side names no person."""
        named = [each for each in self._versions if people(each.authors)]
        matches = [match_authors(self.entry, each) for each in named if people(self.entry.authors)]
        return min(matches, key=lambda m: len(m.added + m.missing + m.renamed), default=None)

    @property
    def _has_other_authors(self) -> bool:
        """Whether no cited author is on the record, or only by the chance of a common surname."""
        match = self._people
        if match is None or match.sure or self._may_be_further_down:
            return False
        return bool(match.added) or len(match.renamed) > 1

    @property
    def _may_be_further_down(self) -> bool:
        """Whether the cited names may be beyond the end of a record that is cut short.

        A large team often orders its names otherwise in the preprint.
        """
        is_one_name = self.entry.et_al and len(self.entry.authors) == 1
        is_large_team = self._as_preprint and len(self.entry.authors) >= LONG_LIST
        return self._same_title and may_be_cut(self.work) and (is_one_name or is_large_team)

    @property
    def _same_team(self) -> bool:
        match = self._people
        return match is not None and match.sure > 2 * len(match.added)

    @property
    def _same_doi(self) -> bool:
        doi = publishers_doi(self.entry)
        return bool(doi) and (doi == doi_key(self.work.doi) or anthology_id(doi) == self.work.id)

    @property
    def _same_version(self) -> bool:
        """Whether both describe one publication, whose title and authors no longer change."""
        at_workshop = "workshop" in (self._cited_venue.kind, self._known_venue.kind)
        return self._same_doi or (self._same_venue and not at_workshop)

    def _title(self) -> Agreement:
        if self._same_title:
            return SAME
        if self.is_another_paper:
            return DIFFERENT
        shorter, longer = sorted((fold(self.entry.title), fold(self.work.title)), key=len)
        return DIFFERENT if self._same_version and shorter not in longer else UNSURE

    def _authors(self) -> Agreement:
        if (match := self._people) is None:  # The entry may give surnames alone, or a team's name.
            cited, known = self.entry.authors, people(self.work.authors)
            are_strangers = len(cited) > 1 and known and not share_an_author(cited, known)
            return UNSURE if are_strangers else SAME
        if self._has_other_authors:
            return DIFFERENT
        missing = [name for name in match.missing if not is_printed(name, self.entry.raw)]
        # A nickname or two is usual. Many wrong given names are not.
        renamed = len(match.renamed) if 2 * len(match.renamed) > max(match.shared, 2) else 0
        if not (match.added or missing or renamed):
            return SAME
        if self._may_be_further_down or match.is_change_of_surname:
            return UNSURE
        if self._same_title and len(match.added) + len(match.renamed) > max(2 * match.sure, 1):
            return DIFFERENT
        if not self._same_version or len(self.entry.authors) == 1:  # Some exports keep only one.
            return UNSURE
        allowed = int(len(self.work.authors) >= LONG_LIST)  # Long lists get reordered, and cut.
        return DIFFERENT if len(match.added) + len(missing) + renamed > allowed else UNSURE

    def _year(self) -> Agreement:
        cited, known = self.entry.year, self.work.year
        if not (cited and known) or cited == known:
            return SAME
        if cited > dt.date.today().year + 1:
            return DIFFERENT
        posted = arxiv_month(arxiv_id_of(self.work))
        if posted and cited < min(posted.year, known) - 1 and self.shares_identifier:
            return DIFFERENT
        if not self._same_version:
            # arXiv dates a preprint by its latest revision, which may be years after publication.
            is_early = known - cited > _YEARS_TO_PUBLISH
            is_late = cited > known + 1 and not arxiv_id_of(self.entry)
            return UNSURE if is_early or is_late else SAME
        drifts = [drift for series in self._known_venue.series for drift in series.drift]
        is_journal = self._known_venue.kind != "conference"  # Online a year or two before print.
        if cited - known in drifts or (is_journal and abs(cited - known) == 1):
            return SAME
        if posted and posted.year == known and 0 < cited - known < _YEARS_TO_PUBLISH:
            return SAME if cited - known == 1 else UNSURE  # A source may date it by its preprint.
        is_near = abs(cited - known) == 1 or names_year(self.entry.venue, known)
        return UNSURE if is_near or is_journal else DIFFERENT

    def _venue(self) -> Agreement:
        cited, known = self._cited_venue, self._known_venue
        if self._same_venue and (cited.kind, known.kind) == ("conference", "workshop"):
            return SAME if known.series and known.series[0].prints_workshops else UNSURE
        if self._as_preprint or self._same_venue or known.kind == "none":
            return SAME
        if self._same_doi and not known.series:  # As with "Lecture Notes in Computer Science".
            return SAME
        if cited.kind == "unknown" and known.series and known.is_same(recognise(self.entry.raw)):
            return SAME  # Its editors or its city were read as the venue.
        # No paper appears at two conferences, but it may also be in a workshop or a journal.
        if cited.kind == known.kind == "conference" and known.series:
            return UNSURE if cited.resembles(known) else DIFFERENT
        return DIFFERENT if self._names_full_edition and known.kind == "preprint" else UNSURE

    def _doi(self) -> Agreement:
        doi = publishers_doi(self.entry)
        if not doi or self._same_doi or doi.startswith(_REPOSITORIES):
            return SAME
        known = filter(None, map(publishers_doi, self._versions))
        if any(each.startswith(doi) or doi.startswith(f"{each}.") for each in known):
            return SAME  # A line break may have cut it, or the number of a citing page joined it.
        there = (each for each in self._versions if _venue_of(each).is_same(self._known_venue))
        is_known = any(map(publishers_doi, (self.work, *there)))
        prefixes = [series.dois for series in self._known_venue.series]
        if not is_known and any(own and doi.startswith(own) for own in prefixes):
            return SAME
        is_foreign = is_known or (bool(prefixes) and None not in prefixes)
        return DIFFERENT if is_foreign and self._same_version else UNSURE

    def _arxiv_id(self) -> Agreement:
        cited, known = arxiv_id_of(self.entry), set(map(arxiv_id_of, self._versions)) - {None}
        if not cited or cited in known:
            return SAME
        if known:
            return DIFFERENT
        posted, year = arxiv_month(cited), self.work.year
        if posted and year and not -1 <= year - posted.year <= _YEARS_TO_PUBLISH + 1:
            return UNSURE
        return SAME


def shown(record: Reference | Work) -> dict[ReferenceField, str]:
    """The fields of an entry or a record, as they are set side by side."""
    is_cut = isinstance(record, Reference) and record.et_al
    name = record.venue.partition(",")[0] if isinstance(record, Work) else record.venue
    venue = recognise(name)  # The library writes "neurips".
    is_short_name = name.isalpha() and venue.series and venue.kind != "workshop"
    return {
        "title": record.title,
        "authors": ", ".join(record.authors) + " et al." * is_cut,
        "year": str(record.year or ""),
        "venue": venue.series[0].name if is_short_name else record.venue,
        "doi": publishers_doi(record) or "",
        "arxiv_id": arxiv_id_of(record) or "",
    }


def _venue_of(work: Work) -> Venue:
    if work.venue == "findings":  # Its conference is only in its id: 2024.findings-naacl.99.
        return recognise(work.id)
    return recognise(work.venue or "arXiv" * bool(work.arxiv_id))
