"""Saying in plain words why something could not be written."""

import errno
import os
import re
from pathlib import Path
from tempfile import TemporaryFile

DISK_FULL = "The disk is full. Free some space and try again."
_FULL = "the disk is full. Free some space and try again"
_READ_ONLY = "the folder is read-only for you. Make it writable, or use another one"
_CAUSES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: "your disk quota is full. Free some space and try again",
    errno.EFBIG: "the disk is full, or allows no file this large. Free some space and try again",
    errno.EROFS: _READ_ONLY,
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
    "SQLITE_FULL": _FULL,
    "SQLITE_READONLY": "the file is read-only for you. Make it and its folder writable",
}
_RUST_ERRNO = re.compile(r"(?:os error|Os \{ code:) (\d+)")  # As a Rust library passes one on.
_PROBE_BYTES = 2**16


def write_failure(error: BaseException, folder: Path) -> str:
    """The cause of a failed write in this folder, and what to do, as the end of a sentence.

    SQLite and tantivy often say no more than "I/O error", so then the folder itself is tried.
    """
    return _known_cause(error) or why_unwritable(folder) or _own_words(error)


def why_unwritable(folder: Path) -> str | None:
    """None if a small file can be written there. For a missing folder, its parent is tried."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))
    try:
        with TemporaryFile(dir=nearest) as probe:
            probe.write(bytes(_PROBE_BYTES))
            probe.flush()
    except OSError as error:
        return _known_cause(error) or _own_words(error)
    return None


def is_disk_full(error: BaseException) -> bool:
    return _code(error) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _known_cause(error: BaseException) -> str | None:
    return _CAUSES.get(_code(error))


def _code(error: BaseException) -> object:
    if isinstance(error, ValueError | RuntimeError) and (quoted := _RUST_ERRNO.search(str(error))):
        return int(quoted[1])
    return getattr(error, "errno", None) or getattr(error, "sqlite_errorname", None)


def _own_words(error: BaseException) -> str:
    return str(getattr(error, "strerror", None) or error).rstrip(".")
