"""Adding, searching and removing earlier work, in a library that starts empty."""

import datetime as dt
import json
import lzma
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from graphmind.core.lab.timings._clock import Clock, Timing
from graphmind.core.records.query import Query
from graphmind.core.support.settings import home
from graphmind.core.workflows import library, library_files

WORKS = 1000


def timings(data: Path, scale: int) -> Iterator[Timing]:
    (home() / "library").unlink()  # The link to the user's own.
    clock, file = Clock(f"{WORKS * scale:,} works"), home() / "works.jsonl"
    with lzma.open(data / "library/papers-2023-2024.jsonl.xz") as lines:
        file.write_bytes(b"".join(islice(lines, WORKS * scale)))
        later = [json.loads(line) for line in islice(lines, 3)]
    today = dt.date.today()
    queries = [Query(title=w["title"], abstract=w["abstract"], before=today) for w in later]

    yield clock.command("library add", file)
    yield clock.command("library info")
    yield clock.command("library remove", "--import", library.imports()[0].id)
    yield clock.once("Adding to the library", library_files.add, file)
    yield clock.thrice("Searching for a paper", lambda turn: library.similar(queries[turn], 30))
    import_id = library.imports()[0].id
    ids = [work.id for work in library.listed_by(import_id, 3)]
    yield clock.thrice("Removing one work", lambda turn: library.remove_works([ids[turn]]))
    yield clock.once("Removing an import", library.remove_import, import_id)
