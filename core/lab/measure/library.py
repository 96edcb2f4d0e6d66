"""What the library costs in time and memory, at its real size and at 1.5 million works."""

import multiprocessing
import shutil
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import TypeVar

import psutil

from graphmind.core.lab._assessing import PAPERS, assess, stored_offline, warm_up
from graphmind.core.lab._usage import PeakMemory, cpu_seconds_for
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._enlarging import enlarge
from graphmind.core.lab.measure._home import scratch_home
from graphmind.core.lab.measure._prior_art import (
    Reviewed,
    files_in,
    index_of,
    reference_library,
    reviewed_papers,
)
from graphmind.core.library import Library
from graphmind.core.library.formats import read_works
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.text import sentences

LARGE, QUERIES, REFERENCES, BATCH, REPEATS = 1_500_000, 30, 60, 1_000, 5
_ASSESSMENT = "an assessment, CPU s"
Item = TypeVar("Item")


def measure(data: Path) -> list[Figure]:
    start = time.process_time()
    with reference_library(data) as library, TemporaryDirectory() as folder:
        imported = Figure(name="CPU seconds to import", value=time.process_time() - start)
        large = Library(Path(shutil.copytree(library.folder, Path(folder, "large"))))
        enlarge(large, index_of(large), LARGE)
        usual, grown = _costs(library, data), _costs(large, data)
    note = f"At {LARGE:,} works. The baseline is the data's library."
    slowdown = grown[_ASSESSMENT] / usual[_ASSESSMENT]
    return [
        imported,
        *(Figure(name=name, value=grown[name], baseline=usual[name], note=note) for name in usual),
        Figure(name="Times as long for an assessment", value=slowdown, target=1.5),
    ]


def _costs(library: Library, data: Path) -> dict[str, float]:
    papers = reviewed_papers(data, "dev")[:QUERIES]
    costs = _apart(_searching, library, papers) | _apart(_assessing, library, data)
    return costs | _apart(_changing, library, data)


def _apart(
    costs: Callable[[Library, Item], dict[str, float]], library: Library, given: Item
) -> dict[str, float]:
    """Measure in a new process, whose memory and caches hold nothing else."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(costs, library, given).result()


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
    with scratch_home(library), PeakMemory(psutil.Process()) as memory:
        first = cpu_seconds_for(warm_up)
        stored = [stored_offline(data / name) for name in PAPERS]
        seconds = [cpu_seconds_for(assess, paper_id) for paper_id in stored]
    return {
        "loading and the example, CPU s": first,
        _ASSESSMENT: fmean(seconds),
        "peak memory, GB": memory.gigabytes,
    }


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
