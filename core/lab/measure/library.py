"""What the library costs in time and memory, at its real size and at 1.5 million works."""

import multiprocessing
import os
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar

import psutil

from graphmind.core import reading
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._enlarging import enlarge
from graphmind.core.lab.measure._prior_art import (
    Reviewed,
    files_in,
    index_of,
    reference_library,
    reviewed_papers,
)
from graphmind.core.lab.measure.speed import PAPERS
from graphmind.core.library import Library
from graphmind.core.library.formats import read_works
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.records.policy import Sharing
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput
from graphmind.core.support.jobs import Job
from graphmind.core.support.text import sentences
from graphmind.core.workflows.adding import add_example, add_file
from graphmind.core.workflows.assessing import assess_stored

LARGE, QUERIES, REFERENCES, BATCH, REPEATS = 1_500_000, 30, 60, 1_000, 5
Item = TypeVar("Item")


def measure(data: Path) -> list[Figure]:
    papers = reviewed_papers(data, "dev")[:QUERIES]
    start = time.process_time()
    with reference_library(data) as library:
        figures = [Figure(name="CPU seconds to import", value=time.process_time() - start)]
        figures += _apart(_searching, library, papers) + _apart(_assessing, library, data)
        enlarge(library, index_of(library), LARGE)
        figures += _apart(_searching, library, papers) + _apart(_assessing, library, data)
        figures += _apart(_changing, library, data)
    with reference_library(data) as library:
        return figures + _apart(_changing, library, data)


def _apart(
    costs: Callable[[Library, Item], dict[str, float]], library: Library, given: Item
) -> list[Figure]:
    """Measure in a new process, whose memory and caches hold nothing else."""
    size = len(library)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        measured = process.submit(costs, library, given).result()
    return [Figure(name=f"{size:,} papers: {name}", value=v) for name, v in measured.items()]


def _searching(library: Library, papers: Sequence[Reviewed]) -> dict[str, float]:
    def info(_: object) -> object:
        return len(library), library.coverage(), library.newest(), library.imports()

    # Half of these are in the library, and the other half nearly are.
    titles = [paper.title for paper in papers] + [f"{paper.title} again" for paper in papers]
    cited = [Reference(id=title, title=title) for title in titles[:REFERENCES]]
    return {
        "opening, CPU ms": _milliseconds(Library.index, [library]),
        "`library info`, CPU ms": _milliseconds(info, range(REPEATS)),
        f"{len(cited)} references, CPU ms": _milliseconds(library.find, [cited] * REPEATS),
        "first search, CPU ms": _milliseconds(lambda p: library.similar(p.query, 20), papers[:1]),
        "a paper, CPU ms": _milliseconds(lambda p: library.similar(p.query, 20), papers),
        "a claim, CPU ms": _milliseconds(
            lambda p: library.about(sentences(p.abstract)[-1], p.query, 10), papers
        ),
    }


def _assessing(library: Library, data: Path) -> dict[str, float]:
    """Assess three papers offline, in a home that has only this library."""
    resident = [0]

    def watch_memory(process: psutil.Process) -> None:
        while True:
            resident[0] = max(resident[0], process.memory_info().rss)
            time.sleep(0.02)

    threading.Thread(target=watch_memory, args=[psutil.Process()], daemon=True).start()
    with TemporaryDirectory() as home:
        Path(home, "library").symlink_to(library.folder.resolve())
        os.environ["GRAPHMIND_HOME"] = home
        first = _milliseconds(_assess, [add_example().id])
        paths = [data / "papers" / name for name in PAPERS]
        later = _milliseconds(
            _assess, [add_file(reading.file_content(p), p.name).id for p in paths]
        )
    return {
        "first assessment, CPU s": first / 1000,
        "an assessment, CPU s": later / 1000,
        "peak memory, MB": resident[0] / 1e6,
    }


def _assess(paper_id: str) -> None:
    dossier = (workspace := Workspace()).get(paper_id)
    offline = dossier.choices.but(policy=dossier.choices.policy.but(sharing=Sharing()))
    workspace.choose(paper_id, dossier.revision, offline)
    if error := assess_stored(paper_id, "local", Job()).error:
        raise BadInput(error)


def _changing(library: Library, data: Path) -> dict[str, float]:
    preprints = read_works(files_in(data / "preprints")[0])
    batches = [list(islice(preprints, BATCH)) for _ in range(REPEATS)]
    own = [Work(id=f"own-{w.id}", title=w.title, abstract=w.abstract) for w in islice(preprints, 9)]
    public = library.listed_by(library.imports()[0].id, REPEATS)
    return {
        f"downloading {BATCH:,}, CPU ms": _milliseconds(
            lambda batch: library.add(batch, "A download", "its bookmark"), batches
        ),
        "adding one, CPU ms": _milliseconds(lambda work: library.add([work]), own),
        "removing one's own, CPU ms": _milliseconds(lambda work: library.remove([work.id]), own),
        "removing a public one, CPU ms": _milliseconds(lambda w: library.remove([w.id]), public),
    }


def _milliseconds(action: Callable[[Item], object], items: Iterable[Item]) -> float:
    """The median CPU time that the action takes for an item."""
    times = []
    for item in items:
        start = time.process_time()
        action(item)
        times.append(1000 * (time.process_time() - start))
    return median(times)
