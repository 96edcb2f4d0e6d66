"""Checking the text index's files against their checksums.

A garbled file can give wrong results without any error, so each is checked before it is used.
"""

import json
import zlib
from pathlib import Path

_SEGMENT_PARTS = ("fast", "fieldnorm", "idx", "pos", "store", "term")


def text_is_sound(folder: Path) -> bool:
    """Whether tantivy's files are all there, and each matches the checksum at its own end."""
    try:
        managed = set(json.loads((folder / ".managed.json").read_bytes()))
        return all(
            name in managed and _matches_footer((folder / name).read_bytes())
            for name in segment_files(folder)
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False


def segment_files(folder: Path) -> list[str]:
    """The files that tantivy's last commit consists of."""
    names = []
    for segment in json.loads((folder / "meta.json").read_bytes())["segments"]:
        deleted = [f"{segment['deletes']['opstamp']}.del"] if segment["deletes"] else []
        stem = segment["segment_id"].replace("-", "")
        names += [f"{stem}.{part}" for part in (*_SEGMENT_PARTS, *deleted)]
    return names


def _matches_footer(data: bytes) -> bool:
    """Check a file's CRC. It stands in a JSON footer, before its length and a magic number."""
    start = len(data) - 8 - int.from_bytes(data[-8:-4], "little")
    return bool(json.loads(data[start:-8])["crc"] == zlib.crc32(memoryview(data)[:start]))
