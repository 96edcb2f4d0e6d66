"""Building SciNova: reviewed papers, matched to arXiv, resampled and split.

Whatever a service answered is cached, so a build that is run again goes on where it stopped.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from graphmind.core import reading
from graphmind.core.benchmark import venues
from graphmind.core.benchmark.datasets import ScoredPaper, Split
from graphmind.core.records.paper import Paper
from graphmind.core.sources.arxiv import Arxiv
from graphmind.core.sources.openreview import OpenReview
from graphmind.core.support.cache import DATA_SETS, Cache
from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.settings import load_settings
from graphmind.core.support.text import fold
from graphmind.core.workflows import gates

PAPER_VENUES = (
    *(f"ICLR{year}" for year in range(2022, 2026)),
    *(f"NeurIPS{year}" for year in range(2022, 2025)),
)
ACCEPTED_SHARE = 0.4
SPLIT_SIZES: dict[Split, int] = {"train": 1500, "dev": 500, "test": 1063}


class _FullText(Record):
    arxiv_id: str | None = None
    abstract: str = ""
    paper: Paper | None = None


@dataclass
class Builder:
    progress: Callable[[str], None] = lambda _: None
    problems: Counter[str] = field(default_factory=Counter)  # How many papers had each.
    openreview_token: str | None = field(default=None, repr=False)  # Else the saved one.

    @cached_property
    def openreview(self) -> OpenReview:
        return OpenReview(gates.for_data_set(), self.openreview_token)

    def build(self, sources: Sequence[str], size: int | None, seed: int) -> list[ScoredPaper]:
        """At most `size` papers, of which 40% were accepted.

        The sample is drawn first, in effect: arXiv is asked only until each quota is full.
        """
        pool = _shuffled(self._labelled(sources), "sample", seed)
        quota = size and size - round(size * ACCEPTED_SHARE)
        rejected = list(islice(self._readable([p for p in pool if not p.accepted]), quota))
        quota = round(len(rejected) * ACCEPTED_SHARE / (1 - ACCEPTED_SHARE))
        quota = min(quota, size - len(rejected)) if size else quota
        accepted = list(islice(self._readable([p for p in pool if p.accepted]), quota))
        if len(accepted) < quota:
            del rejected[round(len(accepted) * (1 - ACCEPTED_SHARE) / ACCEPTED_SHARE) :]
        if not accepted:
            found = "".join(f" Left out, {why}: {n:,}." for why, n in self.problems.items())
            raise BadInput(
                "A set with 40% accepted needs both accepted and rejected papers that have a "
                f"novelty score and are on arXiv, and these sources have too few.{found}"
            )
        return assign_splits([*accepted, *rejected], seed)

    def rebuild(self, listed: Sequence[ScoredPaper]) -> list[ScoredPaper]:
        """The papers of a result, with their own splits and labels, and full text if possible."""
        papers = []
        for number, paper in enumerate(listed, start=1):
            self.progress(f"{number:,} of {len(listed):,}: {paper.title}")
            try:
                reviewed = venues.fetch(paper, self.openreview)
            except BadInput:
                self.problems["not on OpenReview"] += 1
            else:
                papers.append(self._with_full_text(reviewed) or reviewed)
        if not papers:
            raise BadInput("None of the papers of that result is on OpenReview.")
        return papers

    def _labelled(self, sources: Sequence[str]) -> list[ScoredPaper]:
        """A resubmitted paper counts once, or it could be in both train and test."""
        papers: dict[str, ScoredPaper] = {}
        for source in sources:
            self.progress(f"Listing {source}")
            for paper in venues.list_papers(source, self.openreview):
                if paper.label is None:
                    self.problems["no novelty or contribution score"] += 1
                elif paper.accepted is None:
                    self.problems["no decision"] += 1
                elif papers.setdefault(fold(paper.title), paper) is not paper:
                    self.problems["listed twice"] += 1
        return list({paper.id: paper for paper in papers.values()}.values())

    def _readable(self, papers: Sequence[ScoredPaper]) -> Iterator[ScoredPaper]:
        for number, paper in enumerate(papers, start=1):
            kind = "Accepted" if paper.accepted else "Rejected"
            self.progress(f"{kind} paper {number:,} of at most {len(papers):,}: {paper.title}")
            if complete := self._with_full_text(paper):
                yield complete

    def _with_full_text(self, paper: ScoredPaper) -> ScoredPaper | None:
        found = _full_text(paper.title)
        if found.paper is None:
            self.problems["no readable source on arXiv" if found.arxiv_id else "not on arXiv"] += 1
            return None
        abstract = paper.abstract or found.abstract
        return paper.but(arxiv_id=found.arxiv_id, abstract=abstract, parsed=found.paper)


def assign_splits(papers: Sequence[ScoredPaper], seed: int) -> list[ScoredPaper]:
    """In the proportions of the original. The order of `papers` does not matter."""
    scale = len(papers) / sum(SPLIT_SIZES.values())
    train, dev = (round(SPLIT_SIZES[split] * scale) for split in ("train", "dev"))
    return [
        paper.but(split="train" if n < train else "dev" if n < train + dev else "test")
        for n, paper in enumerate(_shuffled(papers, "split", seed))
    ]


def _shuffled(papers: Sequence[ScoredPaper], purpose: str, seed: int) -> list[ScoredPaper]:
    return sorted(papers, key=lambda paper: fingerprint(purpose, seed, paper.id))


def _full_text(title: str) -> _FullText:
    url, cache = load_settings().arxiv_url, Cache.named("scinova", DATA_SETS)
    if cached := cache.get(key := fingerprint(url, fold(title))):
        return _FullText.model_validate_json(zlib.decompress(cached))
    found = _ask_arxiv(Arxiv(url, gates.for_data_set(title=title)), title)
    cache.put(key, zlib.compress(found.model_dump_json().encode()))
    return found


def _ask_arxiv(arxiv: Arxiv, title: str) -> _FullText:
    """Only the same title is a match: a near one is more often a sequel than a new name."""
    work = next((work for work in arxiv.titled(title) if fold(work.title) == fold(title)), None)
    if work is None or work.arxiv_id is None:
        return _FullText()
    try:
        paper = reading.read_bytes(arxiv.source(work.arxiv_id), work.arxiv_id)
    except BadInput:
        return _FullText(arxiv_id=work.arxiv_id)
    return _FullText(
        arxiv_id=work.arxiv_id, abstract=work.abstract, paper=paper if paper.body else None
    )
