"""Matches the entries of a reference list with works."""

import re
from collections.abc import Sequence

from graphmind.core.language.words import words
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.records.venues import find_edition
from graphmind.core.support.identifiers import arxiv_key, doi_key, share_an_author
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import fold, locate
from graphmind.core.works.authors import match_authors
from graphmind.core.works.names import title_name
from graphmind.core.works.titles import (
    resembling_title,
    reworded_title,
    similar_titles,
    title_distance,
)

DISTINCTIVE_TITLE = 30  # Letters. A shorter title may be several works' title.
QUOTABLE_TITLE = 25  # Letters. A shorter title may stand inside other text by chance.
_YEARS_TO_PUBLISH = 2
_SHARED_WORDS = 2
_RETITLED = 0.6  # The share of its words that a title keeps, where the team is the same.
_TEAM = 3  # Authors. Fewer often write several papers on one subject in a year.
_LINE_NUMBER = re.compile(r"\d{3}\b")  # A margin's number may join a title, and even a digit of it.


class ReferenceList:
    """Finds the entry that cites a work.

    It errs towards finding one, as wrongly calling a work uncited is the costlier mistake.
    """

    def __init__(self, references: Sequence[Reference]) -> None:
        self._references = references
        self._titles = [fold(reference.title) for reference in references]
        self._printed = [fold(reference.raw) for reference in references]
        self._by_identifier = {
            key: reference for reference in reversed(references) for key in _identifiers(reference)
        }

    def entry_for(self, work: Work) -> Reference | None:
        """The sure entry, or else one that is the work retitled, or prints its title somewhere."""
        retitled = (reference for reference in self._references if _is_retitled(reference, work))
        if entry := self.sure_entry_for(work) or next(retitled, None):
            return entry
        titles = [title for title in map(fold, work.titles) if len(title) >= QUOTABLE_TITLE]
        printed = list(zip(self._references, self._printed, strict=True))
        printing = (reference for title in titles for reference, raw in printed if title in raw)
        return next((r for r in printing if not _is_namesake(r, work)), None)

    def sure_entry_for(self, work: Work) -> Reference | None:
        """The entry with one of the work's titles or identifiers."""
        places = (at for title in work.titles for at in similar_titles(fold(title), self._titles))
        titled = (self._references[at] for at in places)
        entries = [reference for reference in titled if not _is_namesake(reference, work)]
        identified = filter(None, map(self._by_identifier.get, _identifiers(work)))
        entries += (entry for entry in identified if not names_another_paper(entry, work))
        return next(iter(entries), None)


def names_another_paper(reference: Reference, work: Work) -> bool:
    """Whether an entry with a work's identifier describes another paper than that work.

    A preprint may be retitled, but then it keeps its authors and some words of its title.
    """
    printed = fold(reference.raw)
    if any(resembling_title(reference.title, t) or fold(t) in printed for t in work.titles):
        return False
    described = set(words(reference.title))
    if not described or any(key in reference.title.lower() for key in _identifiers(work)):
        return False  # An identifier alone.
    if reference.authors and work.authors and not share_an_author(reference.authors, work.authors):
        return True
    keeps_name = (name := fold(title_name(work.title))) and name in fold(reference.title)
    kept = described & set(words(work.title))
    return not keeps_name and len(kept) < min(_SHARED_WORDS, len(described))


def best_record(reference: Reference, works: Sequence[Work]) -> Work | None:
    """The one of some works, all with about the entry's title, that the entry means.

    It errs towards none, as a wrong record would lend the entry another paper's abstract.
    """

    def fits(work: Work) -> bool:
        title = fold(reference.title)
        if title in map(fold, work.titles) and len(title) >= DISTINCTIVE_TITLE:
            return not _is_namesake(reference, work)
        if reference.authors and work.authors:
            return share_an_author(reference.authors, work.authors)
        return _years_apart(reference, work) <= _YEARS_TO_PUBLISH

    def agreement(work: Work) -> tuple[bool, int, int]:
        return (
            share_an_author(reference.authors, work.authors),
            -min(title_distance(reference.title, title) for title in work.titles),
            -_years_apart(reference, work),
        )

    return max(filter(fits, works), key=agreement, default=None)


def as_work(reference: Reference) -> Work:
    """The record of a work that is known only from its entry."""
    title = locate(reference.title, reference.raw)
    edition = find_edition(reference.raw[title[1] :], reference.year) if title else None
    return Work(
        id=f"cited-{fingerprint(fold(reference.title), reference.year)[:8]}",
        venue=edition.name if edition else "",
        **reference.model_dump(include={"title", "authors", "year", "doi", "arxiv_id"}),
    )


def as_cited(work: Work, reference: Reference) -> Work:
    """A source's record, with what the entry adds about when the work first appeared."""
    venue = work.venue or (as_work(reference).venue if work.year == reference.year else "")
    work = work.but(arxiv_id=work.arxiv_id or reference.arxiv_id, venue=venue)
    if reference.year and reference.year < (work.year or 9999):  # It is cited as a preprint.
        edition = find_edition(work.venue, work.year)
        date = work.date if work.date and work.date.year <= reference.year else None
        return work.but(year=reference.year, date=date, venue=edition.name if edition else "")
    return work


def _is_namesake(reference: Reference, work: Work) -> bool:
    """Whether an entry with the work's title is by other people.

    A team's name in place of the authors is common, so one strange name is not enough.
    """
    if not (reference.authors and work.authors):
        return False
    if share_an_author(work.authors, [*reference.authors, reference.raw]):
        return False
    is_common_title = len(fold(work.title)) < DISTINCTIVE_TITLE
    is_far = _years_apart(reference, work) > _YEARS_TO_PUBLISH
    return is_far or (is_common_title and len(reference.authors) > 1)


def _is_retitled(reference: Reference, work: Work) -> bool:
    """Whether they have one first author, one team, and most words of their titles.

    A preprint may gain an author on its way to a venue. A conference paper does not appear again
    in a later year: that is its sequel.
    """
    if not share_an_author(reference.authors[:1], work.authors[:1]):
        return False
    team = match_authors(reference, work)
    waited = work.year - reference.year if work.year and reference.year else 0
    titles = (reference.title, _LINE_NUMBER.sub("", reference.title))
    return (
        not team.added
        and team.sure >= _TEAM + len(team.missing)
        and -1 <= waited <= (0 if as_work(reference).venue else 1)
        and any(reworded_title(title, work.title, _RETITLED) for title in titles)
    )


def _identifiers(record: Reference | Work) -> list[str]:
    return [key for key in (doi_key(record.doi), arxiv_key(record.arxiv_id)) if key]


def _years_apart(reference: Reference, work: Work) -> int:
    return abs(reference.year - work.year) if reference.year and work.year else 0
