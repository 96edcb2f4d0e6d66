"""Looks up the works that a paper cites, and finds how it treats each and with what stance."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import get_args

from graphmind.core.engines.base import Engine
from graphmind.core.experiments.treatment import treatments
from graphmind.core.pipeline.references import check_references, discreet
from graphmind.core.pipeline.related.positioning import find_positioning
from graphmind.core.records.neighbours import (
    Candidate,
    Polarity,
    ReferenceCheck,
    SetAside,
    Treatment,
    Work,
)
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.sources.base import Source
from graphmind.core.support.record import Record
from graphmind.core.works.checking import Checked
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
    checked, outages = check_references(screen.paper.references, sources)
    listed = list(zip(screen.paper.references, checked, strict=True))
    references = [_trusted(entry, outcome) for entry, outcome in listed if entry.title]
    found = {entry.id: outcome.work for entry, outcome in listed if outcome.work}
    works = {r.id: found.get(r.id) or as_work(r) for r in references}
    entries = _entries_by_work(references, works)
    candidates = [
        candidate.but(citations=[citation for entry in same for citation in entry.citations])
        for same in entries
        if (candidate := screen.admit(works[same[0].id], same[0]))
    ]
    cited = with_similarity(screen.paper, _with_polarity(screen.paper, engine, candidates))
    treated = _treatments(screen.paper, found, entries, cited)
    checks = (discreet(outcome.check, screen) for outcome in checked)
    return CitedWorks(
        candidates=cited,
        references=[check.but(treatment=treated[check.reference_id]) for check in checks],
        set_aside=screen.set_aside(works.values()),
        complete=not outages,
    )


def majority(polarities: Sequence[Polarity]) -> Polarity:
    """The stance that most citing sentences take. Mentions do not vote, and a tie is supporting."""
    supporting, contrasting = polarities.count("supporting"), polarities.count("contrasting")
    if not supporting and not contrasting:
        return "mention"
    return "contrasting" if contrasting > supporting else "supporting"


def _trusted(entry: Reference, outcome: Checked) -> Reference:
    """The entry without identifiers that would join it with another paper, and so its abstract."""
    check = outcome.check
    is_wrong = check.id_owner or (check.state == "mismatch" and not outcome.work)
    return entry.but(arxiv_id=None, doi=None) if is_wrong else entry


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
    paper: Paper,
    found: Mapping[str, Work],
    entries: Sequence[Sequence[Reference]],
    cited: Sequence[Candidate],
) -> dict[str, Treatment]:
    """Each reference's treatment. The entries for one work share the closest of theirs.

    A work that the authors place their own beside, or set it against, is at least discussed.
    """
    treated = treatments(paper, found)
    beside = (c for remark in find_positioning(paper, tuple(cited)) for c in remark.predecessors)
    against = (candidate for candidate in cited if candidate.polarity == "contrasting")
    for id in (candidate.reference_id or "" for candidate in (*beside, *against)):
        treated[id] = "discussed" if treated[id] == "mentioned" else treated[id]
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
