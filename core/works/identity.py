"""Tells whether two records describe one work, and merges them if so."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.support.identifiers import arxiv_key, doi_key, same_arxiv_id, share_an_author
from graphmind.core.support.text import fold
from graphmind.core.works.titles import similar_title

_YEARS_TO_PUBLISH = 2
Item = TypeVar("Item")


class WorkIndex(Generic[Item]):
    """Holds an item for each work, and finds it by any source's record of that work."""

    def __init__(self, items: Iterable[tuple[Work, Item]] = ()) -> None:
        self._entries: dict[str, list[tuple[Work, Item]]] = defaultdict(list)
        for work, item in items:
            self.setdefault(work, item)

    def get(self, work: Work) -> Item | None:
        alike = (entry for key in _keys(work) for entry in self._entries.get(key, ()))
        return next((item for known, item in alike if same_work(known, work)), None)

    def setdefault(self, work: Work, item: Item) -> Item:
        """The item that the work has already, or else this one, which it has from now on."""
        if (known := self.get(work)) is not None:
            return known
        for key in _keys(work):
            self._entries[key].append((work, item))
        return item


def distinct(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The first candidate for each work, in order."""
    index: WorkIndex[Candidate] = WorkIndex()
    return list({id(c): c for c in candidates if index.setdefault(c.work, c) is c}.values())


def _keys(work: Work) -> Iterator[str]:
    """What two records of one work have at least one of in common."""
    identifiers = doi_key(work.doi), arxiv_key(work.arxiv_id)
    return filter(None, [work.id, *map(fold, work.titles), *identifiers])


def same_work(one: Work, other: Work) -> bool:
    """Whether they share an arXiv id, a DOI, or a title with authors or years that agree.

    An id alone is not enough: two spreadsheets may both number their rows from 1.
    """
    if one is other or same_arxiv_id(one.arxiv_id, other.arxiv_id):
        return True
    same_title = not set(map(fold, one.titles)).isdisjoint(map(fold, other.titles))
    strangers = one.authors and other.authors and not share_an_author(one.authors, other.authors)
    if doi_key(one.doi) and doi_key(one.doi) == doi_key(other.doi):
        return not strangers or same_title  # Chapters may carry their book's DOI.
    same_abstract = bool(one.abstract) and fold(one.abstract) == fold(other.abstract)
    if one.id and one.id == other.id:
        return same_abstract or same_title or similar_title(one.title, other.title)
    if not same_title:
        return False
    if one.authors and other.authors:
        return not strangers or one.authors == other.authors
    undated = one.year is None or other.year is None
    return undated or abs((one.year or 0) - (other.year or 0)) <= _YEARS_TO_PUBLISH


def merge(known: Work, new: Work) -> Work:
    """One record from two. The new one fills gaps, and corrects the text if it has the same id.

    The earlier appearance stands, because it decides what the work is earlier than.
    """
    given = {name: value for name, value in new if value}
    merged = {name: value or given.get(name, value) for name, value in known}
    if new.id == known.id:
        merged |= {name: given[name] for name in ("title", "abstract", "authors") if name in given}
    return Work(**merged | _first_appearance(known, new))


def _first_appearance(known: Work, new: Work) -> dict[str, object]:
    first, second = (new, known) if new.year and new.year < (known.year or 9999) else (known, new)
    dates = [work.date for work in (first, second) if work.date]
    date = min((d for d in dates if d.year <= (first.year or d.year)), default=None)
    # A preprint's date says when the work appeared, so its year and venue can say where it went.
    published = [w for w in (first, second) if w.year and w.venue and w.venue.lower() != "arxiv"]
    shown = published[0] if published and date else first
    venue = shown.venue or ("" if second.year not in (None, shown.year) else second.venue)
    return {"year": shown.year, "date": date, "venue": venue}
