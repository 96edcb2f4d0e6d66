"""When two records describe one work, and what is kept of them."""

from graphmind.core.records.neighbours import Work
from graphmind.core.support.identifiers import doi_key, same_arxiv_id, share_an_author
from graphmind.core.support.text import fold
from graphmind.core.works.titles import similar_title

_YEARS_TO_PUBLISH = 2


def same_work(one: Work, other: Work) -> bool:
    """An id alone is not enough: two spreadsheets may both number their rows from 1."""
    if same_arxiv_id(one.arxiv_id, other.arxiv_id):
        return True
    strangers = one.authors and other.authors and not share_an_author(one.authors, other.authors)
    if doi_key(one.doi) and doi_key(one.doi) == doi_key(other.doi):
        return not strangers or one.key == other.key  # Chapters may carry their book's DOI.
    same_abstract = bool(one.abstract) and fold(one.abstract) == fold(other.abstract)
    if one.id and one.id == other.id:
        return same_abstract or similar_title(one.key, other.key)
    if one.key != other.key:
        return False
    if one.authors and other.authors:
        return not strangers or one.authors == other.authors
    undated = one.year is None or other.year is None
    return undated or abs((one.year or 0) - (other.year or 0)) <= _YEARS_TO_PUBLISH


def merge(known: Work, new: Work) -> Work:
    """A record from elsewhere fills gaps. One with the same id also corrects the text.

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
