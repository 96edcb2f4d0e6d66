"""Recognising works by title: in a reference list, and in running text."""

import re
from itertools import accumulate

from graphmind.core.library.catalogue import Catalogue
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.identifiers import arxiv_key, doi_key
from graphmind.core.support.text import fold
from graphmind.core.works.references import DISTINCTIVE_TITLE, best_record
from graphmind.core.works.titles import misread_title

_SHORTEST, _LONGEST = 18, 400  # In folded letters.
_WORD = re.compile(r"[^\W_]+")


def find_reference(catalogue: Catalogue, reference: Reference) -> Work | None:
    by_id = catalogue.where("arxiv_id", arxiv_key(reference.arxiv_id))
    if found := by_id or catalogue.where("doi", doi_key(reference.doi)):
        return found[0]
    title = fold(reference.title)
    found = catalogue.where("title", title) or [
        work
        for near in sorted(catalogue.titles_near(title))
        if misread_title(title, near)
        for work in catalogue.where("title", near)
    ]
    return best_record(reference, found)


def works_named_in(catalogue: Catalogue, text: str) -> list[Work]:
    """In order of appearance. A title that is only part of a longer one does not count."""
    words = list(_WORD.finditer(text))
    parts = [fold(word[0]) for word in words]
    folded, starts = "".join(parts), [0, *accumulate(map(len, parts))]
    word_ending_at = dict(zip(starts[1:], words, strict=True))
    titles, covered = [], 0
    for word, start in zip(words, starts, strict=False):
        ahead = folded[start : start + _LONGEST]
        for title in reversed(catalogue.titles_between(ahead[:_SHORTEST], ahead)):
            last = word_ending_at.get(end := start + len(title))
            if not last or end <= covered or len(title) < _SHORTEST or not ahead.startswith(title):
                continue
            if len(title) >= DISTINCTIVE_TITLE or _set_apart(text, word.start(), last.end()):
                titles.append(title)
                covered = end
    return [work for title in dict.fromkeys(titles) for work in catalogue.where("title", title)]


def _set_apart(text: str, start: int, end: int) -> bool:
    """Whether a phrase stands as a title does: with a capital, between punctuation."""
    before, after = text[:start].rstrip(" ")[-1:], text[end:].lstrip(" ")[:1]
    return text[start].isupper() and not before.isalpha() and not after.isalpha()


def is_named_by(work: Work, text: str) -> bool:
    """Whether the text is the work's DOI or arXiv id, or all its words are in the title."""
    words = list(filter(None, map(fold, text.split())))
    in_title = bool(words) and all(word in fold(work.title) for word in words)
    return in_title or text in (work.doi, work.arxiv_id)
