"""Giving each candidate its place in one of the four groups. No engine or source is asked."""

from collections.abc import Callable, Iterable, Sequence

from graphmind.core.dossier.edits import NeighbourEdits
from graphmind.core.dossier.screening import Screen
from graphmind.core.pipeline.related.similarity import with_similarity
from graphmind.core.records.neighbours import (
    DEFAULT_K,
    MAX_K,
    Candidate,
    Neighbourhood,
    Place,
    Work,
)

RANK_COST = 0.02  # Similarity given up for each place further down the search results.


def merge(cited: Neighbourhood, similar: Neighbourhood) -> Neighbourhood:
    candidates = {candidate.work.key: candidate for candidate in cited.candidates}
    for found in similar.candidates:
        scores = found.model_dump(include={"rank", "problem_similarity", "method_similarity"})
        candidates[found.work.key] = candidates.get(found.work.key, found).but(**scores)
    return similar.but(
        candidates=tuple(candidates.values()),
        places=choose_places(list(candidates.values())),
        references=cited.references,
        versions_set_aside=max(cited.versions_set_aside, similar.versions_set_aside),
    )


def group(found: Neighbourhood, edits: NeighbourEdits, screen: Screen) -> Neighbourhood:
    """The neighbourhood that an assessment rests on: with the edits, and without later work."""
    edited = edits.apply(found, describe_added(found, edits, screen))
    return edited.but(
        candidates=[c for c in edited.candidates if c.timing != "later"],
        neighbours=[n for n in edited.neighbours if n.timing != "later"],
    )


def describe_added(
    found: Neighbourhood, edits: NeighbourEdits, screen: Screen
) -> tuple[Candidate, ...]:
    """How each work that the reviewer added stands to the paper."""
    known = {candidate.work.key: candidate for candidate in found.candidates}
    return tuple(_added(work, known.get(work.key), screen) for work in edits.added)


def choose_places(candidates: Sequence[Candidate], k: int = DEFAULT_K) -> dict[str, Place]:
    """By key. No work is in two groups, and all groups get K works before any gets more."""
    places: dict[str, Place] = {}

    def take(place: Place, among: Iterable[Candidate], score: Callable[[Candidate], float]) -> bool:
        if free := [c for c in among if c.work.key not in places]:
            places[max(free, key=score).work.key] = place
        return bool(free)

    supporting = [c for c in candidates if c.polarity == "supporting"]
    mentioned = [c for c in candidates if c.polarity == "mention"]
    contrasting = [c for c in candidates if c.polarity == "contrasting"]
    searched = [c for c in candidates if c.method_similarity is not None]
    for positions in (range(k), range(k, MAX_K)):
        for position in positions:
            take(Place(group="contrasting", position=position), contrasting, _similarity)
            place = Place(group="supporting", position=position)
            if not take(place, supporting, _similarity):
                take(place, mentioned, _similarity)
        for position in positions:  # In turns, so that neither group takes all the closest works.
            take(Place(group="same_method", position=position), searched, _by_method)
            take(Place(group="same_problem", position=position), searched, _by_problem)
    return places


def _similarity(candidate: Candidate) -> float:
    return candidate.similarity


def _by_method(candidate: Candidate) -> float:
    return _on_topic(candidate, candidate.method_similarity)


def _by_problem(candidate: Candidate) -> float:
    return _on_topic(candidate, candidate.problem_similarity)


def _on_topic(candidate: Candidate, similarity: float | None) -> float:
    """Half an abstract can be alike by chance, so the search's own order counts too."""
    return (similarity or 0) - RANK_COST * (candidate.rank or 0)


def _added(work: Work, known: Candidate | None, screen: Screen) -> Candidate:
    if not (known and (known.work == work or (known.work.abstract and not work.abstract))):
        known = with_similarity(screen.paper, [screen.describe(work)])[0]
    return known.but(added=True, timing=screen.timing(known.work) or "later")
