"""What the library costs in time and memory, at its real size and at ten times that."""

import multiprocessing
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._prior_art import (
    Reviewed,
    index_of,
    reference_library,
    reviewed_papers,
)
from graphmind.core.library import Library
from graphmind.core.library.bm25 import bm25_writer, document
from graphmind.core.library.catalogue import open_catalogue
from graphmind.core.library.index import State
from graphmind.core.records.paper import Reference
from graphmind.core.support.text import sentences

TIMES, QUERIES, REFERENCES = 10, 30, 60
_COPY_ROWS = """
INSERT INTO works SELECT row + :shift, revision + :revisions, id || :tag, title || :tag,
    :tag || title_reversed, doi || :tag, arxiv_id || :tag, venue, year,
    json_remove(json, '$.abstract')
FROM works WHERE row <= :size
"""


def measure(data: Path) -> list[Figure]:
    papers = reviewed_papers(data, "dev")[:QUERIES]
    start = time.process_time()
    with reference_library(data) as library:
        figures = [Figure(name="CPU seconds to import", value=time.process_time() - start)]
        figures += costs(library, papers)
        enlarge(library, TIMES)
        return figures + costs(library, papers)


def costs(library: Library, papers: Sequence[Reviewed]) -> list[Figure]:
    """Measured in a new process, whose memory holds nothing but what searching needs."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        measured = process.submit(_costs, library, papers).result()
    return [Figure(name=f"{len(library):,} papers: {n}", value=v) for n, v in measured.items()]


def _costs(library: Library, papers: Sequence[Reviewed]) -> dict[str, float]:
    def milliseconds(search: Callable[[Reviewed], object], on: Sequence[Reviewed]) -> float:
        times = []
        for paper in on:
            start = time.process_time()
            search(paper)
            times.append(1000 * (time.process_time() - start))
        return median(times)

    # Half of these are in the library, and the other half nearly are.
    titles = [paper.title for paper in papers] + [f"{paper.title} again" for paper in papers]
    cited = [Reference(id=title, title=title) for title in titles[:REFERENCES]]
    return {
        "first search, CPU ms": milliseconds(lambda p: library.similar(p.query, 20), papers[:1]),
        "a paper, CPU ms": milliseconds(lambda p: library.similar(p.query, 20), papers),
        "a claim, CPU ms": milliseconds(
            lambda p: library.about(sentences(p.abstract)[-1], p.query, 10), papers
        ),
        f"{len(cited)} references, CPU ms": milliseconds(lambda _: library.find(cited), papers[:5]),
        "memory with mapped files, MB": psutil.Process().memory_info().rss / 1e6,
    }


def enlarge(library: Library, times: int) -> None:
    """Repeat every paper under new ids. Importing the copies would give the same index, slowly.

    The catalogue's copies have no abstract, which only the few results of a search would show.
    """
    index = index_of(library)
    size, state = len(library), index.state
    works = library.works_at(index, list(range(state.works)))
    with open_catalogue(library.folder / "works.db") as catalogue, catalogue.db:
        for copy in range(1, times):
            shifts = {"shift": copy * size, "revisions": copy * state.revision}
            catalogue.db.execute(_COPY_ROWS, {**shifts, "tag": f"copy{copy}", "size": size})
    with bm25_writer(index.folder / "text", state.works) as writer:
        for copy in range(1, times):
            facts = index.facts.copy()
            facts["row"] += copy * size
            facts["title"] ^= np.uint64(copy)
            for offset in ("start", "middle", "end"):
                facts[offset] += copy * state.terms
            for name, column in {
                "facts": facts,
                "vectors": index.vectors,
                "terms": index.terms,
            }.items():
                with (index.folder / name).open("ab") as file:
                    column.tofile(file)
            days = facts["day"].tolist()
            for at, (work, day) in enumerate(zip(works, days, strict=True), copy * state.works):
                writer.add_document(document(at, day, work.title, work.abstract))
    counts = {name: times * getattr(state, name) for name in ("revision", "works", "terms")}
    State(**counts).with_checksums(index.folder).save(index.folder)
