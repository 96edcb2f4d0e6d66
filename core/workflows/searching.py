"""Searching earlier work in the reviewer's own words."""

from itertools import zip_longest
from typing import NamedTuple

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.library import Library
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.query import Query
from graphmind.core.sources.base import Source
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.settings import load_settings
from graphmind.core.support.text import fold, squeeze
from graphmind.core.workflows import gates
from graphmind.core.workflows.setup import make_sources
from graphmind.core.works.identity import distinct
from graphmind.core.works.similarity import with_similarity

RESULTS = 8
BY_TITLE = 3
LONGEST_QUERY = 1000


class Results(NamedTuple):
    candidates: tuple[Candidate, ...]
    problems: tuple[str, ...]  # Why a search did not run, so that it is not read as "none found".


def search(dossier: Dossier, text: str) -> Results:
    """Titles that hold the words come first. Later work and the paper's own versions never do."""
    if len(text := squeeze(text)) > LONGEST_QUERY:
        raise BadInput(f"A search takes at most {LONGEST_QUERY:,} characters.")
    known = dossier.neighbourhood.candidates if dossier.neighbourhood else ()
    sources = make_sources(load_settings(), gates.for_paper(dossier.id), dossier.example)
    usable = [source for source in sources if source.skip_reason() is None]
    problems = (
        []
        if usable
        else [f"Only the paper's references were searched. {Library.default().skip_reason()}"]
    )
    titled = [c.work for c in known if _has_words(c.work, text)][:BY_TITLE]
    rankings = []
    for source in usable:
        try:
            rankings.append(_ranking(source, text, dossier.screen.query))
        except ServiceUnavailable as error:
            problems.append(str(error))
    works = [*titled, *(work for row in zip_longest(*rankings) for work in row if work)]
    described = (dossier.works.of(work) for work in works if not dossier.works.is_version(work))
    found = distinct(candidate for candidate in described if candidate.timing != "later")[:RESULTS]
    return Results(with_similarity(dossier.paper, found), tuple(problems))


def _ranking(source: Source, text: str, paper: Query) -> list[Work]:
    if not isinstance(source, Library):  # A service is sent the reviewer's words and no more.
        return source.similar(Query(title=text, before=paper.before), 2 * RESULTS)
    titled = source.search_title(text, BY_TITLE)
    # A full title, a DOI or an arXiv id needs no other results before it.
    exact = [work for work in titled if _has_words(work, text) or text in (work.doi, work.arxiv_id)]
    return [*exact, *source.about(text, paper, 2 * RESULTS)]


def _has_words(work: Work, text: str) -> bool:
    words = list(filter(None, map(fold, text.split())))
    return bool(words) and all(word in fold(work.title) for word in words)
