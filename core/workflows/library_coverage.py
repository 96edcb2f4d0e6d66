"""What the library covers, what it lacks, and whether it is behind a paper."""

import datetime as dt

from graphmind.core.library import Library
from graphmind.core.library.coverage import Coverage
from graphmind.core.library.coverage import Venue as Venue
from graphmind.core.sources import preprints
from graphmind.core.support.text import listing

_ANNOUNCING = dt.timedelta(days=1)  # arXiv's day may be the one before ours.


def counts() -> dict[str, dict[int | None, int]]:
    """Papers by venue, largest first, and by year."""
    return Library.default().coverage()


def venues() -> list[Venue]:
    return Coverage.of(Library.default()).venues(dt.date.today())


def newest() -> dt.date | None:
    return Library.default().newest()


def arxiv_categories() -> list[str]:
    return list(preprints.bookmarks(Library.default()))


def other_holes() -> list[str]:
    """Sentences about what `venues` cannot show: absent conferences, and arXiv's categories."""
    library = Library.default()
    held = preprints.bookmarks(library)
    absent = Coverage.of(library).absent()
    holes = [f"Nothing from {listing(absent, 'or')}."] if absent else []
    if lacking := [category for category in preprints.USUAL if category not in held]:
        holes.append(f"Not downloaded from arXiv: {listing(lacking)}.")
    gaps: dict[str, list[str]] = {}
    for category, bookmark in held.items():
        if gap := _gap(bookmark):
            gaps.setdefault(gap, []).append(category)
    return [*holes, *(f"arXiv {listing(names)}: {gap}." for gap, names in gaps.items())]


def current_to() -> dt.date | None:
    """The day after which a paper is newer than the library: by its works, or its last update."""
    library = Library.default()
    held = preprints.bookmarks(library)
    asked = [held[name].changed_from if name in held else None for name in preprints.USUAL]
    updated = min(filter(None, asked)) + _ANNOUNCING if all(asked) else None
    return max(filter(None, [library.newest(), updated]), default=None)


def _gap(bookmark: preprints.Bookmark) -> str:
    if bookmark.older:
        return f"work up to {bookmark.older[0].until:%B %Y} is still to be downloaded"
    if bookmark.token:
        return "the download stopped before its end"
    return f"nothing from before {bookmark.since:%B %Y}" if bookmark.since else ""
