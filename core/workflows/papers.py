"""Opening and changing the papers in the workspace."""

from graphmind.core.dossier.dossier import Dossier, Overview
from graphmind.core.privacy.gate import SentRequest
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
    return Workspace().choose(shown.id, shown.revision, choices)


def requests(paper_id: str | None = None) -> list[SentRequest]:
    """What left the machine about one paper, or about any."""
    return Workspace().requests(paper_id)
