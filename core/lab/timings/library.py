"""Downloading, adding, searching and removing earlier work, in a library that starts empty."""

import datetime as dt
import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

from graphmind.core.lab._dashboard import running_dashboard
from graphmind.core.lab.measure._prior_art import rows_of
from graphmind.core.lab.timings._clock import Clock, Timing
from graphmind.core.records.query import Query
from graphmind.core.sources.conferences import feeds
from graphmind.core.support.settings import home
from graphmind.core.workflows import library, library_files

WORKS = 1000


def timings(data: Path, scale: int) -> Iterator[Timing]:
    (home() / "library").unlink()  # The link to the user's own.
    clock, file = Clock(f"{WORKS * scale:,} works"), home() / "works.jsonl"
    rows = rows_of(data / "library", "papers-2023-2024")
    works, later = list(islice(rows, WORKS * scale)), list(islice(rows, 3))
    file.write_text("\n".join(map(json.dumps, works)), "utf-8")
    today = dt.date.today()
    queries = [Query(title=w["title"], abstract=w["abstract"], before=today) for w in later]

    with _conference_site(works):
        yield clock.command("library fetch", "--only", "conferences")
    library.remove_import(library.imports()[0].id)
    yield clock.command("library add", file)
    yield clock.command("library info")
    yield clock.command("library remove", "--import", library.imports()[0].id)
    yield clock.once("Adding to the library", library_files.add, file)
    yield clock.thrice("Searching for a paper", lambda turn: library.similar(queries[turn], 30))
    with running_dashboard() as dashboard:
        yield clock.page("Settings page", dashboard, "settings")
    import_id = library.imports()[0].id
    ids = [work.id for work in library.listed_by(import_id, 3)]
    yield clock.thrice("Removing one work", lambda turn: library.remove_works([ids[turn]]))
    yield clock.once("Removing an import", library.remove_import, import_id)


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def _conference_site(works: list[dict[str, Any]]) -> Iterator[None]:
    """Serve these works on loopback, as the programme of one conference."""
    events = [
        {
            "id": number,
            "name": work["title"],
            "abstract": work["abstract"],
            "authors": [{"fullname": name} for name in work["authors"]],
            "eventtype": "Poster",
        }
        for number, work in enumerate(works)
    ]
    feed, site = feeds(dt.date.today())[0], home() / "site"
    (folder := site / "static/virtual/data").mkdir(parents=True)
    programme = json.dumps({"count": len(events), "results": events})
    (folder / f"{feed.venue}-{feed.year}-orals-posters.json").write_text(programme, "utf-8")
    with HTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=str(site))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        with patch.dict(os.environ, GRAPHMIND_CONFERENCES_URL=address):
            yield
        server.shutdown()
