"""Analysing thousands of texts at once. They repeat most words, so each is analysed only once."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

_SPACED = bytes(ord(" ") if n < 128 and not chr(n).isalnum() else n for n in range(256)).lower()


class Batch:
    """Texts split into lower-case words at spaces and ASCII signs. Addresses and TeX stay whole."""

    def __init__(self, texts: Sequence[str]) -> None:
        split = pc.ascii_split_whitespace(pa.array(map(_spaced, texts), pa.large_string()))
        encoded = split.flatten().dictionary_encode()
        self._distinct: list[str] = encoded.dictionary.to_pylist()
        self._words, self._starts = encoded.indices, split.offsets

    def rewritten(self, rewrite: Callable[[str], str]) -> list[str]:
        """Each text with every word rewritten."""
        words = pa.array(map(rewrite, self._distinct), pa.string()).take(self._words)
        texts: list[str] = pc.binary_join(
            pa.ListArray.from_arrays(self._starts, words), " "
        ).to_pylist()
        return texts

    def numbered(
        self, number: Callable[[str], tuple[int, ...]]
    ) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The numbers of all the words in order, and where each text's begin and the last's end."""
        words = pa.array(map(number, self._distinct), pa.list_(pa.int32())).take(self._words)
        return words.flatten().to_numpy(), words.offsets.take(self._starts).to_numpy()


def places_in(keys: NDArray[np.int64], wanted: NDArray[np.int64]) -> NDArray[np.int32]:
    """The index in `keys` of each wanted number, or -1. It hashes, which beats a binary search."""
    places: NDArray[np.int32] = pc.index_in(wanted, pa.array(keys)).fill_null(-1).to_numpy()
    return places


def _spaced(text: str) -> bytes:
    """With spaces for signs, which leaves fewer distinct words, up to the first address or TeX."""
    data = text.encode()
    marks = [at for at in (data.find(b"://"), data.find(b"\\")) if at >= 0]
    end = data.rfind(b" ", 0, min(marks)) + 1 if marks else len(data)
    return data[:end].translate(_SPACED) + data[end:]
