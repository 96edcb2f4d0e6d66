"""Migrating the index of formats 1 to 3, which held vectors as floats, and CRCs as checksums."""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path

from graphmind.core.library.columns import Column, quantised
from graphmind.core.library.index_state import State
from graphmind.core.library.soundness import text_is_sound
from graphmind.core.models.topics import DIMENSIONS

_ROWS = 2**16


def is_sound(folder: Path, state: State) -> bool:
    """Whether the files match their checksums. Format 1 recorded none for the arrays."""
    recorded = json.loads((folder / "state.json").read_bytes()).get("checksums")
    files = (Column(folder / name, "u1", size).mapped() for name, size in state.sizes().items())
    matching = not recorded or recorded == [zlib.crc32(file.data) for file in files]
    return matching and text_is_sound(folder)


def quantise(folder: Path, state: State) -> None:
    """Replace the file of floats with one of bytes. After a crash, it is done again."""
    floats = Column(folder / "vectors", ("<f4", DIMENSIONS), state.works)
    with (folder / "topics").open("wb") as file:
        for start in range(0, state.works, _ROWS):
            file.write(quantised(floats.mapped(start, _ROWS)).tobytes())
        file.flush()
        os.fsync(file.fileno())
    converted = state.but(sums=(0, 0, 0))
    converted.but(sums=converted.sums_on_disk(folder)).save(folder)


def drop_floats(folder: Path) -> None:
    """Delete the old file once it is converted. Windows refuses while a reader has it open."""
    with suppress(PermissionError):
        (folder / "vectors").unlink(missing_ok=True)
