"""Joins a preprint and its published version into one work, even if the title has changed."""

import re
import string
import zlib

from dateutil.relativedelta import relativedelta

from graphmind.core.records.neighbours import Work
from graphmind.core.support.identifiers import share_an_author
from graphmind.core.support.text import fold
from graphmind.core.works.dates import period_of
from graphmind.core.works.identity import merge, same_work
from graphmind.core.works.names import title_name
from graphmind.core.works.wording import Wording

_TO_PUBLISH, _TO_POST = relativedelta(years=3), relativedelta(months=3)
_UNCHANGED = 2.0  # Of `Wording.likeness`, which is about 2.1 for one abstract under two titles.
_SENTENCES = 3
_SHORTEST_SENTENCE, _ENDING, _SHORTEST_TITLE, _SHORTEST_ABSTRACT = 60, 40, 25, 200  # In letters.
_LOWER_CASE = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
_PUNCTUATION = bytes(byte for byte in range(128) if not chr(byte).isalnum() and chr(byte) != ".")
_COUNTERPARTS = {"preprint": "published", "published": "preprint"}
_FORUM = "openreview.net/forum?id="
_WORKSHOPS = {"iclrw", "icmlw", "neuripsw", "cvprw", "iccvw", "eccvw", "wacvw"}
_SEQUEL = re.compile(r"\d+|\+|\b(?:II+|IV|Part [IV]+)\b")


def marks(work: Work) -> set[str]:
    """Hashes of a record's title without its name, and of the ends of a few of its sentences.

    Two versions mostly share one, so candidates are found by index. The sentences are those with
    the lowest hashes (MinHash), which both versions choose alike. Each mark names its stage.
    A record's OpenReview forum is a mark too.
    """
    forum = {f"forum:{_forum(work)}"} if _forum(work) else set()
    if not (stage := _stage(work)):
        return forum
    letters = work.abstract.encode("ascii", "ignore").translate(_LOWER_CASE, _PUNCTUATION)
    endings = [part[-_ENDING:] for part in letters.split(b".") if len(part) >= _SHORTEST_SENTENCE]
    hashes = sorted(map(zlib.crc32, endings))[:_SENTENCES]
    if title := _without_name(work.title):
        hashes.append(zlib.crc32(title.encode()))
    return forum | {f"{stage}:{each:x}" for each in hashes}


def counterpart(key: str) -> str:
    """The mark that the other version would have. Any other key is its own counterpart."""
    stage, _, rest = key.partition(":")
    return f"{_COUNTERPARTS.get(stage, stage)}:{rest}"


def is_same(known: Work, record: Work) -> bool:
    """Whether a record is of this work, by its forum, an identifier or any of its titles."""
    known, record = _with_pluses_spelt(known), _with_pluses_spelt(record)
    return same_work(known, record) or _forum(known) == _forum(record) != ""


def is_retitled(one: Work, other: Work) -> bool:
    """Whether these are a preprint and its published version, whatever their titles.

    It errs towards no: two published papers are never joined, nor two with arXiv ids of their own.
    """
    preprint, paper = (one, other) if _stage(one) == "preprint" else (other, one)
    if (_stage(preprint), _stage(paper)) != ("preprint", "published") or paper.arxiv_id:
        return False
    posted, published = period_of(preprint), period_of(paper)
    if not (posted and published) or published.first - _TO_PUBLISH > posted.last:
        return False
    with_authors = bool(one.authors and other.authors)
    if (with_authors and not share_an_author(one.authors, other.authors)) or _is_sequel(one, other):
        return False
    ours, theirs = Wording(one.title, one.abstract), Wording(other.title, other.abstract)
    if posted.first > published.last + _TO_POST:  # Most often it extends the paper for a journal.
        return ours.likeness(theirs) >= _UNCHANGED
    if (title := _without_name(one.title)) and title == _without_name(other.title):
        is_described = min(len(one.abstract), len(other.abstract)) >= _SHORTEST_ABSTRACT
        return ours.rewrites(theirs) if is_described else with_authors
    return ours.copies(theirs)


def joined(known: Work, new: Work) -> Work:
    """One record from two of a work. It goes by its published title, and keeps all the others."""
    merged = merge(known, new)
    lesser, greater = sorted((known, new), key=_standing)
    outranks = 0 < _standing(lesser) < _standing(greater)
    if outranks and greater.year and _is_workshop(merged):
        merged = merged.but(venue=greater.venue, year=greater.year)
    if new.title == known.title and not new.other_titles:
        return merged
    title = greater.title if outranks and fold(known.title) != fold(new.title) else merged.title
    every = (*known.other_titles, known.title, *new.titles)
    others = {fold(each): each for each in reversed(every) if fold(each) != fold(title)}
    return merged.but(title=title, other_titles=sorted(others.values()))


def _stage(work: Work) -> str:
    """Whether a record is of a "preprint" or is "published". Empty if it does not say."""
    venue = work.venue.lower()
    if venue.startswith("arxiv") or venue == "corr" or (work.arxiv_id and not venue):
        return "preprint"
    return "published" if venue else ""


def _standing(work: Work) -> int:
    """1 for a preprint, 2 for a workshop's paper, 3 for any other published one, else 0."""
    return {"": 0, "preprint": 1, "published": 3 - _is_workshop(work)}[_stage(work)]


def _is_workshop(work: Work) -> bool:
    return work.venue.lower() in _WORKSHOPS or "workshop" in work.venue.lower()


def _with_pluses_spelt(work: Work) -> Work:
    """Titles are compared by their letters, and "Name++: ..." is not "Name: ..."."""
    return work.but(title=work.title.replace("+:", "plus:")) if "+:" in work.title else work


def _forum(work: Work) -> str:
    return work.url.partition(_FORUM)[2].partition("&")[0]


def _without_name(title: str) -> str:
    """The folded title after any "Name:". Empty if so little is left that many works share it."""
    rest = fold(title.partition(":")[2] if title_name(title) else title)
    return rest if len(rest) >= _SHORTEST_TITLE else ""


def _is_sequel(one: Work, other: Work) -> bool:
    """Whether one title numbers what the other names, as "YOLOv3", "PointNet++" or "Part II" do."""
    names = [title_name(work.title) for work in (one, other)]
    if names[0].count("+") != names[1].count("+"):
        return True
    if all(names) and _SEQUEL.findall(names[0]) != _SEQUEL.findall(names[1]):
        first, second = (fold(_SEQUEL.sub("", name)).removesuffix("v") for name in names)
        if first == second:
            return True
    ours, theirs = (fold(_SEQUEL.sub("", work.title)).replace("v", "") for work in (one, other))
    return ours == theirs and _SEQUEL.findall(one.title) != _SEQUEL.findall(other.title)
