"""A static embedding: a text's vector is the sum of the vectors of its words and phrases."""

import hashlib
import io
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from graphmind.core.language.words import words
from graphmind.core.support.content_id import content_id
from graphmind.core.support.files import write_atomically

if TYPE_CHECKING:
    from graphmind.core.language.batches import Batch

Vectors = NDArray[np.float32]
TermIds = NDArray[np.int32]

WEIGHTS = Path(__file__).parent / "weights"
DIMENSIONS = 256
TERM_IDS = 2**20  # Words outside the vocabulary are hashed into the ids that it leaves free.
_LEVELS = 7  # Four bits a weight: the rounding averages out over the words of a text.


class Vocabulary(dict[str, int]):
    """The id of each known word and two-word phrase."""

    def __missing__(self, word: str) -> int:
        return len(self) + zlib.crc32(word.encode()) % (TERM_IDS - len(self))

    def terms(self, text: str) -> TermIds:
        found = words(text)
        phrases = filter(None, map(self.get, map(" ".join, pairwise(found))))
        return np.array([*map(self.__getitem__, found), *phrases], dtype=np.int32)

    def terms_of_many(self, texts: "Batch") -> list[TermIds]:
        """The `terms` of each text, several times faster when there are thousands."""
        from graphmind.core.language.batches import places_in  # Slow to import.

        ids, starts = texts.numbered(self._ids)
        keys, phrases = self._phrases
        pairs = ids[:-1].astype(np.int64) * TERM_IDS + ids[1:]
        pairs[starts[(starts > 0) & (starts < len(ids))] - 1] = -1  # No phrase spans two texts.
        at = places_in(keys, pairs)
        found = np.flatnonzero(at >= 0)
        phrases, firsts = phrases[at[found]], np.searchsorted(found, starts)
        spans = zip(pairwise(starts.tolist()), pairwise(firsts.tolist()), strict=True)
        return [np.concatenate([ids[a:b], phrases[c:d]]) for (a, b), (c, d) in spans]

    @cached_property
    def _ids(self) -> Callable[[str], tuple[int, ...]]:
        return lru_cache(maxsize=2**17)(lambda text: tuple(map(self.__getitem__, words(text))))

    @cached_property
    def _phrases(self) -> tuple[NDArray[np.int64], TermIds]:
        """Each phrase as one number made of its words' ids, and its own id."""
        split = ((term.split(), id_) for term, id_ in self.items() if " " in term)
        phrases = [(self[first] * TERM_IDS + self[second], id_) for (first, second), id_ in split]
        keys, ids = np.array(phrases, np.int64).reshape(-1, 2).T
        return keys.copy(), ids.astype(np.int32)


@dataclass(frozen=True)
class TopicModel:
    vocabulary: Vocabulary
    table: Vectors
    rarity: Vectors  # Inverse document frequency in the training texts, by term id.

    def embed(self, texts: Sequence[TermIds]) -> Vectors:
        sums = np.zeros((len(texts), self.table.shape[1]), dtype=np.float32)
        for row, terms in enumerate(texts):
            sums[row] = self.term_vectors(terms).sum(axis=0)
        return unit(sums)

    def term_vectors(self, terms: NDArray[np.integer]) -> Vectors:
        """The more a term says about a text's subject, the longer its vector."""
        vectors: Vectors = self._rows.take(self._row_of[terms], axis=0)
        return vectors

    def paper_terms(self, title: str, abstract: str) -> tuple[TermIds, TermIds]:
        return self.vocabulary.terms(title), self.vocabulary.terms(abstract)

    def embed_papers(self, papers: Sequence[tuple[TermIds, TermIds]]) -> Vectors:
        """A word says more in the title than in the abstract, so it counts twice."""
        return self.embed([np.concatenate([title, title, abstract]) for title, abstract in papers])

    def embed_many(self, papers: Sequence[tuple[TermIds, TermIds]]) -> Vectors:
        """The same as `embed_papers`, and faster when there are thousands."""
        from scipy.sparse import csr_array  # Slow to import.

        terms = np.concatenate([part for title, text in papers for part in (title, title, text)])
        starts = np.cumsum([0, *(2 * len(title) + len(text) for title, text in papers)])
        counts = np.ones(len(terms), np.float32), self._row_of[terms], starts
        return unit(csr_array(counts, (len(papers), len(self._rows))) @ self._rows)

    def is_phrase(self, terms: NDArray[np.integer]) -> NDArray[np.bool_]:
        phrase: NDArray[np.bool_] = (terms >= self._first_phrase) & (terms < len(self.vocabulary))
        return phrase

    @cached_property
    def _first_phrase(self) -> int:
        return sum(" " not in term for term in self.vocabulary)

    @cached_property
    def _rows(self) -> Vectors:
        """The table, then fixed random rows, so that an unknown word still matches itself."""
        bits = np.frombuffer(hashlib.shake_128().digest(512 * self.table.shape[1]), np.uint8)
        signs = np.unpackbits(bits).reshape(4096, -1).astype(np.float32) * 2 - 1
        return np.vstack([self.table, signs * np.abs(self.table).mean() / 2])

    @cached_property
    def _row_of(self) -> TermIds:
        ids, known = np.arange(TERM_IDS, dtype=np.int32), len(self.table)
        return np.where(ids < known, ids, known + ids % (len(self._rows) - known))

    def save(self, path: Path) -> None:
        scale = np.abs(self.table).max(axis=1, keepdims=True) / _LEVELS
        levels = (np.rint(self.table / scale) + _LEVELS).astype(np.uint8)
        arrays = {
            "vocabulary": np.frombuffer("\n".join(self.vocabulary).encode(), np.uint8),
            "levels": levels[:, 0::2] << 4 | levels[:, 1::2],
            "scale": scale.astype(np.float16),
            "rarity": self.rarity[: len(self.table)].astype(np.float16),
        }
        save_arrays(path, arrays)

    @classmethod
    def load(cls, path: Path) -> "TopicModel":
        with np.load(path) as file:
            terms = file["vocabulary"].tobytes().decode().split("\n")
            packed, scale, rarity = file["levels"], file["scale"], file["rarity"]
        levels = np.stack([packed >> 4, packed & 15], axis=2).reshape(len(terms), -1)
        return cls(
            Vocabulary({term: number for number, term in enumerate(terms)}),
            (levels.astype(np.float32) - _LEVELS) * scale,
            np.pad(rarity.astype(np.float32), (0, TERM_IDS - len(terms)), "maximum"),
        )


@cache
def topic_model() -> TopicModel:
    return TopicModel.load(WEIGHTS / "topics.npz")


def weights_version(name: str) -> str:
    return content_id(WEIGHTS / f"{name}.npz")


def save_arrays(path: Path, arrays: dict[str, Any]) -> None:
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **arrays)
    write_atomically(path, file.getvalue())


def unit(vectors: Vectors) -> Vectors:
    """Rows of length one. A row of zeros stays as it is."""
    lengths: Vectors = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / lengths.clip(1e-9), np.float32)
