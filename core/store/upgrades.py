"""What a paper stored by an earlier release lacks, worked out once when it is first opened."""

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.screening import Screen
from graphmind.core.pipeline.related.grouping import choose_places, describe_added


def with_places(dossier: Dossier) -> Dossier:
    """Those releases grouped on every reading, after the edits. This keeps what they showed."""
    found, edits = dossier.found, dossier.choices.neighbour_edits.now
    assert found is not None, "Only a paper that was searched for has places."
    edited = {work.key for work in (*edits.added, *edits.excluded)}
    untouched = [c for c in found.candidates if c.work.key not in edited]
    places = choose_places(found.candidates, edits.k) | choose_places(untouched, edits.k)
    added = describe_added(found, edits, Screen(dossier.paper, dossier.choices.policy))
    return dossier.but(
        found=found.but(places=places), choices=dossier.choices.but(added_works=added)
    )
