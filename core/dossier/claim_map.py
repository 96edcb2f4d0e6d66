"""Which earlier works bear on which claims, by the last assessment and the reviewer's rulings."""

from collections.abc import Iterator
from statistics import fmean
from typing import Literal, NamedTuple

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate

Ground = Literal["attached", "overlap", "named", "suggested"]


class Bearing(NamedTuple):
    claim_id: str
    work_id: str
    ground: Ground


class ClaimMap(NamedTuple):
    claims: tuple[Node, ...]
    works: tuple[Candidate, ...]  # Each beside its claims, and those with none last.
    bearings: tuple[Bearing, ...]  # One for a pair, with its strongest ground.


def claim_map(dossier: Dossier) -> ClaimMap:
    claims = dossier.graph.of_type("claim") if dossier.graph else ()
    ids, excludes = {claim.id for claim in claims}, dossier.choices.neighbour_edits.now.excludes
    works: dict[str, Candidate] = {}
    bearings: dict[tuple[str, str], Bearing] = {}
    for candidate, claim_id, ground in _grounds(dossier):
        if not excludes(candidate.work):
            works.setdefault(candidate.work.id, candidate)
            if claim_id in ids and candidate.timing != "later":
                bearing = Bearing(claim_id, candidate.work.id, ground)
                bearings.setdefault(bearing[:2], bearing)

    def height(candidate: Candidate) -> float:
        rows = [row for row, c in enumerate(claims) if (c.id, candidate.work.id) in bearings]
        return fmean(rows) if rows else len(claims)

    return ClaimMap(claims, tuple(sorted(works.values(), key=height)), tuple(bearings.values()))


def _grounds(dossier: Dossier) -> Iterator[tuple[Candidate, str, Ground]]:
    """The strongest first. A claim edited since the run keeps only the reviewer's own evidence."""
    compared = set()
    for ruling, finding in dossier.claims_in(dossier.assessment) if dossier.assessment else ():
        id_ = ruling.claim.id
        yield from ((passage.candidate, id_, "attached") for passage in ruling.evidence)
        if finding:
            compared.add(id_)
            if finding.overlap != "none":
                yield from ((match.candidate, id_, "overlap") for match in finding.matches[:1])
            yield from ((candidate, id_, "named") for candidate in finding.predecessors)
    for suggestion in dossier.read_first(dossier.assessment):
        for id_ in compared.intersection(suggestion.claims) or [""]:
            yield suggestion.candidate, id_, "suggested"
