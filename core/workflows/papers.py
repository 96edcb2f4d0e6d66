"""Opening and changing the papers in the workspace."""

from collections.abc import Callable

from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.dossier import Dossier, Overview
from graphmind.core.dossier.merging import merge
from graphmind.core.privacy.gate import SentRequest
from graphmind.core.store import titles
from graphmind.core.store.workspace import Workspace


def overviews() -> list[Overview]:
    """The newest first."""
    return Workspace().overviews()


def names() -> dict[str, str]:
    """Every paper's name by its id, the newest first. Much quicker than `overviews`."""
    return titles.names(Workspace())


def get(paper_id: str) -> Dossier:
    return Workspace().get(paper_id).with_rulings_moved()


def find(paper_id: str) -> Dossier | None:
    return get(paper_id) if paper_id in Workspace() else None


def choose(shown: Dossier, **changes: object) -> Dossier:
    """Change fields of the paper's `Choices`, and keep what else has changed since `shown`.

    Raises Conflict if another tab has changed the same thing.
    """
    if (choices := shown.choices.but(**changes)) == shown.choices:
        return shown
    return change(shown.id, lambda stored: merge(shown.choices, choices, stored.choices))


def change(paper_id: str, changed: Callable[[Dossier], Choices]) -> Dossier:
    """Save the choices that `changed` makes of the paper as it stands, in one transaction."""
    saved = Workspace().change_choices(paper_id, lambda now: changed(now.with_rulings_moved()))
    return saved.with_rulings_moved()


def requests(paper_id: str | None = None) -> list[SentRequest]:
    """What left the machine about one paper, or about any."""
    return Workspace().requests(paper_id)
