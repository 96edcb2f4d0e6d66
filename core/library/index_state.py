"""Which files the search index has, and how much of each is complete."""

import zlib
from pathlib import Path

import numpy as np
from pydantic import NonNegativeInt

from graphmind.core.library.facts import FACTS
from graphmind.core.models.topics import DIMENSIONS
from graphmind.core.support.files import write_atomically
from graphmind.core.support.record import Record

LAYOUT = 1  # Raise it when what is indexed changes, and every index is rebuilt.
_HEAD, _BLOCK = 2**12, 2**24  # Bytes.


class State(Record):
    """How much of the index is complete, and which revision of the catalogue that reflects."""

    revision: NonNegativeInt = 0
    works: NonNegativeInt = 0
    terms: NonNegativeInt = 0
    erased: NonNegativeInt = 0  # Of the works.
    sums: tuple[int, ...] = ()  # The `checksum` of each file in `sizes`, up to that size.
    heads: int | None = None  # A CRC of their first bytes, which shows a file that was wiped.

    @classmethod
    def of(cls, folder: Path) -> "State":
        """Read an index's state. It is empty if any file is missing, cut short or wiped."""
        try:
            state = cls.model_validate_json((folder / "state.json").read_bytes())
            whole = all((folder / name).stat().st_size >= n for name, n in state.sizes().items())
            return state if whole and state.heads in (None, state._heads(folder)) else cls()
        except (OSError, ValueError):
            return cls()

    @property
    def has_floats(self) -> bool:
        """Whether it still awaits `old_index.quantise`. It can be searched meanwhile."""
        return bool(self.works and not self.sums)

    def sizes(self) -> dict[str, int]:
        name, width = ("vectors", 4) if self.has_floats else ("topics", 1)
        return {
            "facts": self.works * FACTS.itemsize,
            name: self.works * DIMENSIONS * width,
            "terms": self.terms * 4,
        }

    def save(self, folder: Path) -> None:
        saved = self.but(heads=self._heads(folder))
        write_atomically(folder / "state.json", saved.model_dump_json().encode())

    def sums_on_disk(self, folder: Path) -> tuple[int, ...]:
        """Read every file in full, for its checksum."""
        sums = []
        for name, size in self.sizes().items():
            with (folder / name).open("rb") as file:
                blocks = (file.read(min(_BLOCK, size - at)) for at in range(0, size, _BLOCK))
                sums.append(sum(map(checksum, blocks)))
        return tuple(sums)

    def _heads(self, folder: Path) -> int:
        crc = 0
        for name, size in self.sizes().items():
            with (folder / name).open("rb") as file:
                crc = zlib.crc32(file.read(min(size, _HEAD)), crc)
        return crc


def checksum(data: bytes) -> int:
    """The sum of the 32-bit words. Unlike a CRC, it can follow a change in the middle of a file."""
    return int(np.frombuffer(data, "<u4").sum(dtype=np.uint64))
