"""A home for measurements that must leave the user's workspace and caches alone."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from graphmind.core.library import Library


@contextmanager
def scratch_home(library: Library | None = None) -> Iterator[Path]:
    """Empty, but for a link to this library, or else to the user's."""
    linked = Library.default() if library is None else library
    with TemporaryDirectory() as folder:
        Path(folder, "library").symlink_to(linked.folder.resolve())
        with patch.dict(os.environ, GRAPHMIND_HOME=folder):
            yield Path(folder)
