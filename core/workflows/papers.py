"""Opening and changing the papers in the workspace."""

from graphmind.core.dossier.dossier import Choices, Dossier, Overview
from graphmind.core.dossier.screening import Screen
from graphmind.core.pipeline.related.grouping import describe_added
from graphmind.core.privacy.gate import SentRequest
from graphmind.core.records.neighbours import Neighbourhood
from graphmind.core.store.workspace import Workspace


def overviews() -> list[Overview]:
    """The newest first."""
    return Workspace().overviews()


def get(paper_id: str) -> Dossier:
    return Workspace().get(paper_id)


def find(paper_id: str) -> Dossier | None:
    return get(paper_id) if paper_id in Workspace() else None


def choose(shown: Dossier, **changes: object) -> Dossier:
    """Change fields of the paper's `Choices`. Raises Conflict if they changed since `shown`."""
    if (choices := shown.choices.but(**changes)) == shown.choices:
        return shown
    return Workspace().choose(shown.id, shown.revision, _with_added_works(shown, choices))


def requests(paper_id: str | None = None) -> list[SentRequest]:
    """What left the machine about one paper, or about any."""
    return Workspace().requests(paper_id)


def _with_added_works(shown: Dossier, choices: Choices) -> Choices:
    """Works that the reviewer added are described here, so that reading a paper need not."""
    edits, changed = choices.neighbour_edits.now, shown.but(choices=choices)
    before = shown.choices.neighbour_edits.now.added, shown.paper, shown.choices.policy
    if (edits.added, changed.paper, choices.policy) == before:
        return choices
    screen = Screen(changed.paper, choices.policy)
    return choices.but(added_works=describe_added(shown.found or Neighbourhood(), edits, screen))
