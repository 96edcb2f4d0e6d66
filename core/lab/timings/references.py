"""Checking references, as a .bib file grows."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from graphmind.core.lab.measure._prior_art import rows_of
from graphmind.core.lab.measure.references import as_bib
from graphmind.core.lab.timings._clock import Clock, Timing
from graphmind.core.library import Library
from graphmind.core.pipeline.references import check_references
from graphmind.core.reading.latex.bib_file import read_bib_file
from graphmind.core.support.settings import home

ENTRIES = 60


def timings(data: Path, scale: int) -> Iterator[Timing]:
    clock, file = Clock(f"{ENTRIES * scale} entries"), home() / "references.bib"
    rows = list(islice(rows_of(data / "gold", "references-hallmark"), ENTRIES * scale))
    file.write_bytes(content := as_bib(rows))
    entries = list(read_bib_file(content, file.name))
    yield clock.once("Checking references", check_references, entries, [Library.default()])
    yield clock.command("references", file, "--offline")
