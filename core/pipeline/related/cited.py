"""The citation graph: which works the paper cites, and with what stance."""

from collections.abc import Sequence
from itertools import islice

from graphmind.core.dossier.screening import Screen
from graphmind.core.engines.base import Engine
from graphmind.core.pipeline.related.similarity import with_similarity
from graphmind.core.records.neighbours import (
    Candidate,
    Neighbourhood,
    Polarity,
    ReferenceCheck,
    ReferenceState,
    Work,
)
from graphmind.core.records.paper import Reference
from graphmind.core.sources.base import Source, answered_before
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import fold, shorten


def find_cited(screen: Screen, engine: Engine, sources: Sequence[Source]) -> Neighbourhood:
    references = [reference for reference in screen.paper.references if reference.title]
    found, missing_state = _resolve(references, sources)
    works = [_as_work(reference, found.get(reference.id)) for reference in references]
    candidates: dict[str, Candidate] = {}
    for reference, work in zip(references, works, strict=True):
        if candidate := screen.admit(work):
            twin = candidates.get(work.key)  # A preprint and its published form, both cited.
            citations = (*(twin.citations if twin else ()), *reference.citations)
            treatment = screen.treatments.of(work, citations)
            candidates[work.key] = candidate.but(
                cited=True, citations=citations, treatment=treatment
            )
    contexts = [citation for c in candidates.values() for citation in c.citations]
    polarities = iter(engine.classify_citations(screen.paper, contexts) if contexts else ())
    voted = [_voted(c, list(islice(polarities, len(c.citations)))) for c in candidates.values()]
    states: dict[str, ReferenceState] = {
        r.id: "found" if r.id in found else missing_state for r in references
    }
    checks = [
        ReferenceCheck(
            reference_id=r.id,
            title=r.title or shorten(r.raw, 200),
            year=r.year,
            state=states.get(r.id, "unchecked"),
        )
        for r in screen.paper.references
    ]
    return Neighbourhood(
        candidates=with_similarity(screen.paper, voted),
        references=tuple(checks),
        versions_set_aside=sum(map(screen.is_version, works)),
    )


def majority(polarities: Sequence[Polarity]) -> Polarity:
    """Ties are supporting. Mentions do not vote: a work that has nothing else is a mention."""
    supporting, contrasting = polarities.count("supporting"), polarities.count("contrasting")
    if not supporting and not contrasting:
        return "mention"
    return "contrasting" if contrasting > supporting else "supporting"


def _voted(candidate: Candidate, polarities: Sequence[Polarity]) -> Candidate:
    """The sentences that carried the vote come first, so that readers can quote the first."""
    winner = majority(polarities)
    votes = sorted(zip(polarities, candidate.citations, strict=True), key=lambda v: v[0] != winner)
    return candidate.but(polarity=winner, citations=[citation for _, citation in votes])


def _resolve(
    references: Sequence[Reference], sources: Sequence[Source]
) -> tuple[dict[str, Work], ReferenceState]:
    """The works found, by reference id, and what can be said of the others."""
    found: dict[str, Work] = {}
    usable = [source for source in sources if source.skip_reason() is None]
    missing_state: ReferenceState = "not_found" if usable else "unchecked"
    for source in usable:
        wanted = [r for r in references if r.id not in found or not found[r.id].abstract]
        try:
            works = source.find(wanted) if wanted else []
        except ServiceUnavailable as outage:
            works, missing_state = list(answered_before(outage)), "unchecked"
        found |= {r.id: work for r, work in zip(wanted, works, strict=False) if work}
    return found, missing_state


def _as_work(reference: Reference, found: Work | None) -> Work:
    if found is None:
        return Work(
            id=f"cited-{fingerprint(fold(reference.title))[:8]}",
            **reference.model_dump(include={"title", "authors", "year", "doi", "arxiv_id"}),
        )
    if reference.year and reference.year < (found.year or 9999):  # Cited as a preprint.
        return found.but(year=reference.year, date=None, venue="")
    return found
