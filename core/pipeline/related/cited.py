"""Looks up the works that a paper cites, and finds how it treats each and with what stance."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import get_args

from graphmind.core.engines.base import Engine
from graphmind.core.experiments.treatment import treatments
from graphmind.core.records.neighbours import (
    Candidate,
    Polarity,
    ReferenceCheck,
    ReferenceState,
    SetAside,
    Treatment,
    Work,
)
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.sources.base import Source, answered_before
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.record import Record
from graphmind.core.support.text import shorten
from graphmind.core.works.identity import WorkIndex
from graphmind.core.works.references import as_work
from graphmind.core.works.screen import Screen
from graphmind.core.works.similarity import with_similarity


class CitedWorks(Record):
    candidates: tuple[Candidate, ...] = ()
    references: tuple[ReferenceCheck, ...] = ()
    set_aside: SetAside = SetAside()
    complete: bool = True  # No source was down.


def find_cited(screen: Screen, engine: Engine, sources: Sequence[Source]) -> CitedWorks:
    references = [reference for reference in screen.paper.references if reference.title]
    usable = [source for source in sources if source.skip_reason() is None]
    found, complete = _look_up(references, usable)
    works = {r.id: found.get(r.id) or as_work(r) for r in references}
    entries = _entries_by_work(references, works)
    candidates = [
        candidate.but(citations=[citation for entry in same for citation in entry.citations])
        for same in entries
        if (candidate := screen.admit(works[same[0].id], same[0]))
    ]
    treated = _treatments(screen.paper, found, entries)
    missing: ReferenceState = "not_found" if usable and complete else "unchecked"
    checks = [
        ReferenceCheck(
            reference_id=r.id,
            title=r.title or shorten(r.raw, 200),
            year=r.year,
            state="found" if r.id in found else missing if r.title else "unchecked",
            treatment=treated[r.id],
        )
        for r in screen.paper.references
    ]
    return CitedWorks(
        candidates=with_similarity(screen.paper, _with_polarity(screen.paper, engine, candidates)),
        references=checks,
        set_aside=screen.set_aside(works.values()),
        complete=complete,
    )


def majority(polarities: Sequence[Polarity]) -> Polarity:
    """The stance that most citing sentences take. Mentions do not vote, and a tie is supporting."""
    supporting, contrasting = polarities.count("supporting"), polarities.count("contrasting")
    if not supporting and not contrasting:
        return "mention"
    return "contrasting" if contrasting > supporting else "supporting"


def _look_up(
    references: Sequence[Reference], sources: Sequence[Source]
) -> tuple[dict[str, Work], bool]:
    """The works found, by reference id, and whether every source answered."""
    found: dict[str, Work] = {}
    complete = True
    for source in sources:
        wanted = [r for r in references if r.id not in found or not found[r.id].abstract]
        try:
            works = source.find(wanted) if wanted else []
        except ServiceUnavailable as outage:
            works, complete = list(answered_before(outage)), False
        found |= {r.id: work for r, work in zip(wanted, works, strict=False) if work}
    return found, complete


def _entries_by_work(
    references: Sequence[Reference], works: Mapping[str, Work]
) -> list[list[Reference]]:
    """Groups the entries that cite one work, such as a preprint and its published form.

    Those whose record has an abstract come first.
    """
    index: WorkIndex[list[Reference]] = WorkIndex()
    groups = []
    for reference in references:
        if not (group := index.setdefault(works[reference.id], [])):
            groups.append(group)
        group.append(reference)
    return [sorted(group, key=lambda entry: not works[entry.id].abstract) for group in groups]


def _treatments(
    paper: Paper, found: Mapping[str, Work], entries: Sequence[Sequence[Reference]]
) -> dict[str, Treatment]:
    """Each reference's treatment. The entries for one work share the closest of theirs."""
    treated = treatments(paper, found)
    for same in entries:
        closest = min((treated[entry.id] for entry in same), key=get_args(Treatment).index)
        treated |= {entry.id: closest for entry in same}
    return treated


def _with_polarity(paper: Paper, engine: Engine, cited: Sequence[Candidate]) -> list[Candidate]:
    """Adds each work's stance, and puts the sentences that carried the vote first."""
    contexts = [citation for candidate in cited for citation in candidate.citations]
    polarities = iter(engine.classify_citations(paper, contexts) if contexts else ())
    voted = []
    for candidate in cited:
        winner = majority(own := list(islice(polarities, len(candidate.citations))))
        votes = sorted(zip(own, candidate.citations, strict=True), key=lambda v: v[0] != winner)
        voted.append(candidate.but(polarity=winner, citations=[citation for _, citation in votes]))
    return voted
