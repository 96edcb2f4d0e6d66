"""Earlier work on the user's own disk."""

from graphmind.core.sources.library.catalogue import Added
from graphmind.core.sources.library.source import Library

__all__ = ["Added", "Library"]
