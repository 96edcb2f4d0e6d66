"""Precedents: the training papers, with the works that each cites and its reviewers named.

Works are known by a hash of their title, so precedents fit any library.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphmind.core.library.facts import title_hash
from graphmind.core.models.topics import Vectors, unit

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Hashes = NDArray[np.uint64]
COPY = 0.93  # A text at least this similar is a copy of the paper.
UNLIKE = -9  # The similarity given to a precedent that must be ignored.
_NEAREST = 150


class Precedent(NamedTuple):
    """One training paper, with the titles of the works that were named for it or cited by it."""

    title: str
    year: int
    vector: Vectors
    named: Sequence[str] = ()
    cited: Sequence[str] = ()


@dataclass(frozen=True)
class Links:
    """A sparse 0/1 matrix of precedents by the works that they cite, or their reviewers named."""

    by_paper: "csr_array"

    @cached_property
    def by_work(self) -> "csr_array":
        return self.by_paper.T.tocsr()

    @classmethod
    def of(cls, counts: NDArray[Any], works: NDArray[Any], width: int) -> "Links":
        """Build it from each precedent's count of works, and all their numbers concatenated."""
        starts = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
        from scipy.sparse import csr_array  # Slow to import.

        ones = np.ones(len(works), np.float32)
        return cls(csr_array((ones, works.astype(np.int32), starts), (len(counts), width)))

    @property
    def counts(self) -> NDArray[np.int32]:
        return np.asarray(np.diff(self.by_paper.indptr))

    def most_linked(self, likeness: Vectors, limit: int) -> tuple[NDArray[np.intp], Vectors]:
        """The works most linked to the nearest precedents, and their similarity-weighted votes."""
        nearest = best(likeness, (likeness > 0) & (self.counts > 0), _NEAREST)
        votes = pull(likeness[nearest], 12) @ self.by_paper[nearest]
        chosen = best(votes, votes > 0, limit)
        return chosen, votes[chosen]


@dataclass(frozen=True)
class Precedents:
    titles: Hashes
    years: NDArray[np.int16]
    vectors: Vectors
    works: Hashes  # Sorted. The last is a blank, which stands for every work that is not here.
    named: Links
    cited: Links

    @classmethod
    def of(cls, papers: Sequence[Precedent]) -> "Precedents":
        named = [np.unique(hashes(paper.named)) for paper in papers]
        cited = [np.unique(hashes(paper.cited)) for paper in papers]
        works = np.unique(np.concatenate([*named, *cited, np.array([2**64 - 1], np.uint64)]))

        def links(lists: list[Hashes]) -> Links:
            numbers = np.searchsorted(works, np.concatenate(lists))
            return Links.of(np.array([len(each) for each in lists]), numbers, len(works))

        titles = hashes([paper.title for paper in papers])
        years = np.array([paper.year for paper in papers], np.int16)
        vectors = np.array([paper.vector for paper in papers])
        return cls(titles, years, vectors, works, links(named), links(cited))

    def until(self, year: int) -> "Precedents":
        """The precedents of this year and before."""
        kept = np.flatnonzero(self.years <= year)
        named, cited = Links(self.named.by_paper[kept]), Links(self.cited.by_paper[kept])
        papers = self.titles[kept], self.years[kept], self.vectors[kept]
        return Precedents(*papers, self.works, named, cited)

    def likeness(self, title: str, vector: Vectors) -> Vectors:
        """Cosine similarity of each precedent to a paper. The paper itself is set to UNLIKE."""
        likeness = self.vectors @ vector
        likeness[(self.titles == title_hash(title)) | (likeness >= COPY)] = UNLIKE
        return likeness

    def numbers(self, titles: Hashes) -> NDArray[np.intp]:
        """The index in `works` of each title hash. An unknown title gets the last, blank one."""
        at = np.searchsorted(self.works, titles)
        return np.where(self.works[at] == titles, at, len(self.works) - 1)

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {
            "titles": self.titles,
            "years": self.years,
            "vectors": np.rint(self.vectors * 63).astype(np.int8),
            "works": self.works,
            "named_counts": self.named.counts,
            "named": self.named.by_paper.indices,
            "cited_counts": self.cited.counts,
            "cited": self.cited.by_paper.indices,
        }

    @classmethod
    def from_arrays(cls, arrays: dict[str, NDArray[Any]]) -> "Precedents":
        works, vectors = arrays["works"], unit(arrays["vectors"].astype(np.float32))
        named = Links.of(arrays["named_counts"], arrays["named"], len(works))
        cited = Links.of(arrays["cited_counts"], arrays["cited"], len(works))
        return cls(arrays["titles"], arrays["years"], vectors, works, named, cited)


def hashes(titles: Sequence[str]) -> Hashes:
    return np.array([title_hash(title) for title in titles], np.uint64)


def pull(likeness: NDArray[Any], sharpness: float = 8) -> NDArray[Any]:
    """A weight that is 1 for a text on the same subject, and falls quickly for others."""
    return np.asarray(np.exp(sharpness * (likeness - 0.6)))


def best(scores: NDArray[Any], allowed: NDArray[np.bool_], limit: int) -> NDArray[np.intp]:
    """The positions of the highest scores, highest first."""
    positions = np.flatnonzero(allowed)
    if len(positions) > limit:
        positions = positions[np.argpartition(-scores[positions], limit)[:limit]]
    return positions[np.argsort(-scores[positions], kind="stable")]
