"""Ids that change with a model, so that a stored result is never taken for a newer model's."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def content_id(path: Path) -> str:
    """A hash of a file, or of a folder's weights, prompts and code. Each is read once a process."""
    digest = hashlib.sha256()
    for file in [path] if path.is_file() else sorted(path.rglob("*")):
        if file.is_file() and file.suffix != ".pyc":
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
