"""Hashes of code and weights, so that a stored result is reused only by what made it."""

import hashlib
from functools import cache
from pathlib import Path


def code_id() -> str:
    """A hash of all the code, weights, prompts and tables in `core`."""
    return content_id(Path(__file__).parents[1])


@cache
def content_id(path: Path) -> str:
    """A hash of a file, or of all files in a folder. Each is read once a process."""
    digest = hashlib.sha256()
    for file in [path] if path.is_file() else sorted(path.rglob("*")):
        if file.is_file() and file.suffix != ".pyc" and not file.name.startswith("."):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
