"""Whether a stored assessment is out of date: the one rule for every page, list and export.

It is if the reviewer has changed something that it depends on, or if the library has changed. A
paper's stored `state` knows only the first, since the library changes without it.
"""

from collections.abc import Iterable, Sequence

from graphmind.core.dossier.dossier import Dossier, Overview
from graphmind.core.library.library import EMPTY, Library
from graphmind.core.support.errors import StorageFailed


def why_out_of_date(dossier: Dossier) -> str:
    """The reason as a clause, or "" if the latest assessment is current or there is none."""
    if dossier.assessment is None:
        return ""
    if dossier.out_of_date:
        return "you have made changes since"
    if _library_changed(dossier.assessment.provenance.sources, _library_version()):
        return "the library has changed since"
    return ""


def with_current_states(listed: Iterable[Overview]) -> list[Overview]:
    """The rows of the list of papers, with those made before a change to the library marked."""
    version = _library_version()
    return [
        paper.but(state="Out of date")
        if paper.state == "Assessed" and _library_changed(paper.sources, version)
        else paper
        for paper in listed
    ]


def current_coverage(lines: Sequence[str]) -> list[str]:
    """What a run searched, without the advice to get a library once there is one."""
    if not any(EMPTY in line for line in lines) or _library_version() is None:
        return list(lines)
    return [line.replace(EMPTY, "There was none yet. Assess again to search it.") for line in lines]


def _library_changed(searched: Sequence[str], version: str | None) -> bool:
    return version is not None and version not in searched


def _library_version() -> str | None:
    """None for an empty or damaged library, with which a new run could find nothing more."""
    library = Library.default()
    try:
        return None if library.skip_reason() else library.version()
    except StorageFailed:
        return None
