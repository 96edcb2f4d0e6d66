"""The index's large arrays, read from their files only while they are needed.

A mapping that stayed open would come to hold the whole file in the process's memory.
"""

import mmap
import weakref
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from graphmind.core.models.topics import DIMENSIONS, Vectors

_SCALE = 400  # A topic vector's numbers stay within about ±0.29, and one byte then holds ±0.32.
_MAPPED_ROWS = 2**16  # Any multiple of this many bytes is an offset at which a file can be mapped.
_CACHED_ROWS = 2**9  # As floats, these fit the processor's cache.


class Column:
    """A file of `length` fixed-width rows. It stays readable if it is deleted meanwhile."""

    def __init__(self, path: Path, dtype: DTypeLike, length: int) -> None:
        self.length, self._dtype, self._file = length, np.dtype(dtype), path.open("rb")
        weakref.finalize(self, self._file.close)

    def mapped(self, start: int = 0, rows: int | None = None) -> NDArray[Any]:
        """Some rows, or all. The mapping is closed with the last array that uses it."""
        width = self._dtype.itemsize
        if not (size := min(self.length - start, rows or self.length) * width):
            return np.zeros(0, self._dtype)
        data = mmap.mmap(self._file.fileno(), size, access=mmap.ACCESS_READ, offset=start * width)
        return np.frombuffer(data, self._dtype)


class StoredVectors:
    """Every work's topic vector. Index it for some as floats, or multiply it by one for cosines."""

    def __init__(self, path: Path, number: DTypeLike, length: int) -> None:
        self._column = Column(path, (number, DIMENSIONS), length)
        self._scale = np.float32(1 / _SCALE if np.dtype(number) == np.int8 else 1)

    def __getitem__(self, positions: Any) -> Vectors:
        vectors: Vectors = self._column.mapped()[positions] * self._scale
        return vectors

    def __matmul__(self, vector: Vectors) -> Vectors:
        products, scaled = np.empty(self._column.length, np.float32), vector * self._scale
        for start in range(0, len(products), _MAPPED_ROWS):
            rows = self._column.mapped(start, _MAPPED_ROWS)
            for at in range(0, len(rows), _CACHED_ROWS):
                block = rows[at : at + _CACHED_ROWS].astype(np.float32)
                np.dot(block, scaled, out=products[start + at : start + at + len(block)])
        return products


def quantised(vectors: Vectors) -> NDArray[np.int8]:
    """Unit vectors at one byte a number, which moves a cosine by about 0.001."""
    return np.rint(vectors * _SCALE).clip(-127, 127).astype(np.int8)
