"""Semantic neighbours: works on the same problem or with the same method, cited or not."""

from collections.abc import Sequence

from graphmind.core.dossier.screening import Screen
from graphmind.core.engines.base import Engine
from graphmind.core.library import Library
from graphmind.core.pipeline.related.similarity import similarities, with_similarity
from graphmind.core.records.neighbours import Candidate, Neighbourhood, Search
from graphmind.core.records.paper import Paper
from graphmind.core.records.query import Query
from graphmind.core.sources.base import Source, answered_before
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.record import fingerprint

CANDIDATES = 30  # From each source.
SPARE = 5  # So that the count does not reveal that the paper itself is in the source.


def find_similar(screen: Screen, engine: Engine, sources: Sequence[Source]) -> Neighbourhood:
    """Searches with the title, the abstract and the bibliography."""
    return _find(screen.query.but(references=screen.paper.references), screen, engine, sources)


def find_by_abstract(screen: Screen, engine: Engine, sources: Sequence[Source]) -> Neighbourhood:
    """For the ablation without citations."""
    return _find(screen.query, screen, engine, sources)


def _find(query: Query, screen: Screen, engine: Engine, sources: Sequence[Source]) -> Neighbourhood:
    candidates: dict[str, Candidate] = {}
    searches, versions = [], set()
    for source in sources:
        if reason := source.skip_reason():
            searches.append(Search(source=source.name, state="not_searched", detail=reason))
            continue
        try:
            works, outage = source.similar(query, CANDIDATES + SPARE), ""
        except ServiceUnavailable as error:
            works, outage = list(filter(None, answered_before(error))), str(error)
        versions |= {work.key for work in works if screen.is_version(work)}
        admitted = list(filter(None, map(screen.admit, works)))[:CANDIDATES]
        age = source.age_warning(screen.query.before) if isinstance(source, Library) else ""
        searched = Search(source=source.name, state="searched", results=len(admitted), detail=age)
        searches.append(searched.but(state="failed", detail=outage) if outage else searched)
        for rank, candidate in enumerate(admitted):
            candidates.setdefault(candidate.work.key, candidate.but(rank=rank))
    found = Neighbourhood(
        searches=tuple(searches),
        versions_set_aside=len(versions),
        version_marks=tuple(sorted(map(fingerprint, versions))),
    )
    others = [c for c in candidates.values() if not found.sets_aside(c.work)]
    return found.but(candidates=compare_parts(screen.paper, engine, others))


def compare_parts(
    paper: Paper, engine: Engine, candidates: Sequence[Candidate]
) -> tuple[Candidate, ...]:
    """Adds how like the paper each is: as a whole, in its problem and in its method."""
    if not candidates:
        return ()
    titles = [paper.title, *(c.work.title for c in candidates)]
    parts = engine.split_abstracts([paper.abstract, *(c.work.abstract for c in candidates)])
    # The title stands in where an abstract lacks a part.
    problems = [part.background or title for part, title in zip(parts, titles, strict=True)]
    methods = [part.methodology or title for part, title in zip(parts, titles, strict=True)]
    scores = zip(
        with_similarity(paper, candidates),
        similarities(problems[0], problems[1:]),
        similarities(methods[0], methods[1:]),
        strict=True,
    )
    return tuple(c.but(problem_similarity=p, method_similarity=m) for c, p, m in scores)
