"""Checking the text index's files: quickly for a search, and by their checksums for `doctor`."""

import json
import os
import zlib
from collections.abc import Callable
from pathlib import Path

PUBLIC, OWN = "text", "own-text"  # The folders of the two text indexes.
_SEGMENT_PARTS = ("fast", "fieldnorm", "idx", "pos", "store", "term")
_MAGIC = (1337).to_bytes(4, "little")  # The last bytes of each of tantivy's files.


def text_is_whole(index: Path) -> bool:
    """Whether tantivy's files are all there, and none is cut short."""
    return _all_files(index, _has_footer)


def text_is_sound(index: Path) -> bool:
    """Whether each also matches the checksum at its own end. This reads them in full."""
    return _all_files(index, _matches_footer)


def segment_files(folder: Path) -> list[str]:
    """The files that tantivy's last commit consists of."""
    names = []
    for segment in json.loads((folder / "meta.json").read_bytes())["segments"]:
        deleted = [f"{segment['deletes']['opstamp']}.del"] if segment["deletes"] else []
        stem = segment["segment_id"].replace("-", "")
        names += [f"{stem}.{part}" for part in (*_SEGMENT_PARTS, *deleted)]
    return names


def _all_files(index: Path, is_good: Callable[[Path], bool]) -> bool:
    try:
        for folder in filter(Path.exists, [index / PUBLIC, index / OWN]):
            managed = set(json.loads((folder / ".managed.json").read_bytes()))
            if not all(
                name in managed and is_good(folder / name) for name in segment_files(folder)
            ):
                return False
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False
    return True


def _has_footer(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(-len(_MAGIC), os.SEEK_END)
        return file.read() == _MAGIC


def _matches_footer(path: Path) -> bool:
    """Check a file's CRC. It stands in a JSON footer, before its length and a magic number."""
    data = path.read_bytes()
    start = len(data) - 8 - int.from_bytes(data[-8:-4], "little")
    return bool(json.loads(data[start:-8])["crc"] == zlib.crc32(memoryview(data)[:start]))
