"""Deleting a paper, with all that is stored or cached about it."""

from graphmind.core.library import Library
from graphmind.core.store.erasing import erase_work
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.cache import DATA_SETS, clear_caches
from graphmind.core.support.errors import GraphMindError
from graphmind.core.support.jobs import paper_jobs
from graphmind.core.workflows import library, papers


def delete(paper_id: str, *, from_library: bool = False) -> None:
    """Delete a paper, and if asked its copies in the library and their quotes in other papers.

    Its log keeps only times and destinations.
    """
    # The library comes first, so that the offer still stands if this fails.
    erased = library.erase_copies(paper_id) if from_library else []
    for work in erased:
        erase_work(Workspace(), work, Library.default().copy_of(work))
    if erased:
        clear_caches()  # A model's replies about other papers may quote it.
    paper_jobs.cancel(paper_id)
    Workspace().delete(paper_id)
    clear_traces()


def clear_traces() -> None:
    """Empty every cache that is not known to be about another paper."""
    clear_caches(spared_owners={DATA_SETS, *papers.names()})


def is_in_library(paper_id: str) -> bool:
    try:
        return library.has_copies(paper_id)
    except GraphMindError:  # A damaged paper or library must not stand in the way of deleting.
        return False
