"""What the library's sources have in common: a download in parts, each stored as it arrives."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from graphmind.core.library import Added
from graphmind.core.support.errors import BadInput


@dataclass(frozen=True)
class Part:
    """One file, conference edition or stretch of an arXiv category that is still to be taken."""

    name: str
    day: dt.date  # About when its papers appeared. The newest part is taken first.
    papers: int  # A guess, for the time that it takes.
    take: Callable[[], Iterator[Added]]  # Yields whenever it has stored something.


class Unreadable(BadInput):
    """One part cannot be read. The other parts of its source are still taken."""


class Shortfall(BadInput):
    """A source answers properly, but has not published all that is expected of it."""
