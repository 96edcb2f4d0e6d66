"""How earlier papers use each word and name. It is shipped, so that no library is needed."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

# The modules of `lab/training` that have these names say what is counted.
IN_ABSTRACTS, IN_EXPERIMENTS = "experiments_lexicon.npz", "experiments_usage.npz"
_STEPS = 8  # A count is stored in a byte, as log(1 + count) in this many steps to one.


class Lexicon:
    """Counts of papers. The first column counts those that have the key at all."""

    def __init__(self, keys: Sequence[str], counts: NDArray[np.uint8]) -> None:
        self._rows = {key: row for row, key in enumerate(keys, 1)}
        self._counts = np.vstack([np.zeros_like(counts[:1]), counts])

    def log_counts(self, keys: Sequence[str]) -> NDArray[np.float32]:
        """A row for each key, with log(1 + count) in each column."""
        rows = [self._rows.get(key, 0) for key in keys]
        return self._counts[rows].astype(np.float32) / np.float32(_STEPS)


@cache
def load_lexicons(folder: Path) -> tuple[Lexicon, Lexicon]:
    return _load(folder / IN_ABSTRACTS), _load(folder / IN_EXPERIMENTS)


def save_lexicon(path: Path, keys: Sequence[str], counts: ArrayLike) -> None:
    np.savez_compressed(
        path,
        keys=np.frombuffer("\n".join(keys).encode(), dtype=np.uint8),
        counts=np.round(np.log1p(counts).T * _STEPS).astype(np.uint8),
    )


def _load(path: Path) -> Lexicon:
    with np.load(path) as file:
        return Lexicon(file["keys"].tobytes().decode().split("\n"), file["counts"].T)
