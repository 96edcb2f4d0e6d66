"""Earlier work that uses one of the paper's named methods, whatever its subject.

The search for a whole paper stays within its subject, and so misses a method that was borrowed
from another.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from graphmind.core.models.terms import specific_terms
from graphmind.core.pipeline.reading_list.phrases import has_phrase, shared_phrases
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Paper
from graphmind.core.sources.base import Source
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.works.screen import Screen
from graphmind.core.works.similarity import with_similarity

QUERIES, WORKS_SEARCHED = 3, 10
_SPECIFIC = 8  # The summed rarity of its words, under which a phrase names a field.


class Use(NamedTuple):
    """An earlier work whose title has the name of one of the paper's methods."""

    method: Node
    name: str
    candidate: Candidate


def find_uses(screen: Screen, graph: PaperGraph, sources: Sequence[Source]) -> list[Use]:
    """Those nearest the paper's subject first."""
    without_subject = screen.query.but(title="", abstract="")
    usable, uses = [source for source in sources if source.skip_reason() is None], []
    for name, method in list(dict(_names(screen.paper, graph)).items())[:QUERIES]:
        works: list[Work] = []
        for source in usable:
            with suppress(ServiceUnavailable):  # The search for the whole paper reports outages.
                works += source.about(name, without_subject, WORKS_SEARCHED)
        admitted = filter(
            None, (screen.admit(work) for work in works if has_phrase(work.title, name))
        )
        uses += [Use(method, name, c) for c in with_similarity(screen.paper, list(admitted))]
    return sorted(uses, key=lambda use: -use.candidate.similarity)


def _names(paper: Paper, graph: PaperGraph) -> Iterator[tuple[str, Node]]:
    """A heading such as "Training objective" names nothing, so the abstract must have it too."""
    for method in graph.of_type("method"):
        for name in shared_phrases(paper.abstract, method.label)[:1]:
            if sum(specific_terms(name).values()) >= _SPECIFIC:
                yield name, method
