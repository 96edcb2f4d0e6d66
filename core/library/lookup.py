"""Recognising works by title: in a reference list, and in running text."""

import re
from itertools import accumulate

from graphmind.core.library import keys
from graphmind.core.library.catalogue import Catalogue
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.identifiers import doi_key
from graphmind.core.support.text import fold
from graphmind.core.works.identifiers import anthology_id, arxiv_id_of
from graphmind.core.works.references import DISTINCTIVE_TITLE, best_record, names_another_paper
from graphmind.core.works.titles import misread_title, resembling_title

_SHORTEST, _LONGEST = 18, 400  # In folded letters.
_OF_A_VERSION = {"title", "authors", "year", "venue", "url"}
_WORD = re.compile(r"[^\W_]+")


def find_reference(catalogue: Catalogue, reference: Reference) -> Work | None:
    """The work that an entry means: by its identifier, unless that is another paper's."""
    for work in _by_identifier(catalogue, reference):
        if not names_another_paper(reference, work):
            return work
    title = fold(reference.title)
    found = catalogue.where("title", title) or [
        work
        for near in sorted(catalogue.titles_near(title))
        if misread_title(title, near)
        for work in catalogue.where("title", near)
    ]
    return best_record(reference, found)


def records_for(catalogue: Catalogue, reference: Reference) -> list[Work]:
    """The works with an entry's identifier or about its title, each followed by its versions."""
    title = fold(reference.title)
    near = (t for t in catalogue.titles_near(title) if resembling_title(title, t))
    titled = (work for t in (title, *sorted(near)) for work in catalogue.where("title", t))
    works = {work.id: work for work in (*_by_identifier(catalogue, reference), *titled)}
    return [record for work in works.values() for record in _with_versions(catalogue, work)]


def _with_versions(catalogue: Catalogue, work: Work) -> list[Work]:
    """A work, then each other way in which it was listed, as a preprint or in a journal."""
    listed = (
        work.but(**version.model_dump(include=_OF_A_VERSION), doi=version.doi or work.doi)
        for version in catalogue.versions(work)
        if version != work
    )
    return list(dict.fromkeys([work, *listed]))


def _by_identifier(catalogue: Catalogue, reference: Reference) -> list[Work]:
    doi = doi_key(reference.doi)
    return [
        *catalogue.where("arxiv_id", arxiv_id_of(reference)),
        *catalogue.where("doi", doi),
        *catalogue.where("id", anthology_id(doi)),
    ]


def works_named_in(catalogue: Catalogue, text: str) -> list[Work]:
    """In order of appearance. A title that is only part of a longer one does not count."""
    words = list(_WORD.finditer(text))
    parts = [fold(word[0]) for word in words]
    folded, starts = "".join(parts), [0, *accumulate(map(len, parts))]
    word_ending_at = dict(zip(starts[1:], words, strict=True))
    ahead = [folded[start : start + _LONGEST] for start in starts[:-1]]
    titles, covered = [], 0
    for at, title in keys.titles_starting(catalogue.db, ahead, _SHORTEST):
        last = word_ending_at.get(end := starts[at] + len(title))
        if not last or end <= covered:
            continue
        if len(title) >= DISTINCTIVE_TITLE or _set_apart(text, words[at].start(), last.end()):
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
    in_title = bool(words) and any(all(w in fold(t) for w in words) for t in work.titles)
    return in_title or text in (work.doi, work.arxiv_id)
