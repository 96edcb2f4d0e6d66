"""Searches for works on the same problem or with the same method, cited or not."""

from collections.abc import Sequence

from graphmind.core.engines.base import Engine
from graphmind.core.records.neighbours import Candidate, Search, SetAside
from graphmind.core.records.paper import Paper
from graphmind.core.records.query import Query
from graphmind.core.sources.base import Source, answered_before
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.record import Record
from graphmind.core.works.identity import distinct
from graphmind.core.works.screen import Screen
from graphmind.core.works.similarity import similarities, with_similarity

CANDIDATES = 30  # From each source.
SPARE = 5  # So that the count does not reveal that the paper itself is in the source.


class SimilarWorks(Record):
    candidates: tuple[Candidate, ...] = ()
    searches: tuple[Search, ...] = ()
    set_aside: SetAside = SetAside()

    @property
    def complete(self) -> bool:
        return all(search.state != "failed" for search in self.searches)


def find_similar(
    query: Query, screen: Screen, engine: Engine, sources: Sequence[Source]
) -> SimilarWorks:
    candidates, searches, set_aside = [], [], SetAside()
    for source in sources:
        if reason := source.skip_reason():
            searches.append(Search(source=source.name, state="not_searched", detail=reason))
            continue
        try:
            works, outage = source.similar(query, CANDIDATES + SPARE), ""
        except ServiceUnavailable as error:
            works, outage = list(filter(None, answered_before(error))), str(error)
        set_aside |= screen.set_aside(works)
        admitted = list(filter(None, map(screen.admit, works)))[:CANDIDATES]
        among = source.works_before(query.before)
        searched = Search(
            source=source.name,
            state="searched",
            results=len(admitted),
            among=among and max(among - sum(map(screen.is_version, works)), len(admitted)),
            detail=source.age_warning(query.before),
        )
        searches.append(searched.but(state="failed", detail=outage) if outage else searched)
        candidates += [candidate.but(rank=rank) for rank, candidate in enumerate(admitted)]
    others = [candidate for candidate in distinct(candidates) if candidate.work not in set_aside]
    compared = compare_parts(screen.paper, engine, others)
    return SimilarWorks(candidates=compared, searches=searches, set_aside=set_aside)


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
