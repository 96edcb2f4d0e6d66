"""Own preprints that are shown, rivals that are hidden, and how well works are dated.

It searches the user's library, which should hold the data's and no preprints.
"""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from graphmind.core import reading
from graphmind.core.dossier.known_works import KnownWorks
from graphmind.core.dossier.neighbour_edits import NeighbourEdits
from graphmind.core.engines.local import LocalEngine
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._prior_art import rows_of
from graphmind.core.library import Library
from graphmind.core.library.formats.rows import to_work
from graphmind.core.pipeline.related.cited import find_cited
from graphmind.core.pipeline.related.merging import merge
from graphmind.core.pipeline.related.ranking import Ranking
from graphmind.core.pipeline.related.semantic import find_similar
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy
from graphmind.core.support.text import fold
from graphmind.core.works.screen import Screen

SUBMISSIONS = 30
Json = dict[str, Any]


def measure(data: Path) -> list[Figure]:
    named = [r for r in rows_of(data / "prior-art", "named") if r["split"] == "test"]
    return [*_versions(data, named), *_dates(data, named)]


def _versions(data: Path, named: list[Json]) -> Iterator[Figure]:
    rows = *rows_of(data / "prior-art", "named-preprints"), *rows_of(data / "preprints")
    preprints = {row["id"]: row for row in rows}
    papers = {row["id"]: row for row in rows_of(data / "benchmark", "iclr2026")}
    pairs = csv.DictReader(Path(__file__).with_name("retitled_preprints.csv").read_text().split())
    own = [(_screen(papers[p["submission"]]), to_work(preprints[p["preprint"]])) for p in pairs]
    yield _share("own retitled preprint shown", (bool(s.admit(work)) for s, work in own), 0.02)
    plain = {"arxiv_id": None, "venue": "", "date": None}
    in_a_list = (bool(s.admit(work.but(**plain))) for s, work in own)
    yield _share("the same, in a plain list without an arXiv id", in_a_list, 0.02)
    published = plain | {"venue": "iclr", "year": 2026}
    undated = (bool(Screen(s.paper, Policy()).admit(work.but(**published))) for s, work in own)
    yield _share("the same, published, beside the paper without a date", undated, 0.02)
    rivals = [
        (_screen(row), to_work(preprints[work["work"]]), work["relation"] == "overlap")
        for row in named
        for work in row["named"]
        if row["year"] == 2026 and work["work"] in preprints
        if fold(work["work_title"]) != fold(row["title"]) and work["work_year"] >= 2024
    ]
    hidden = [(screen.is_version(work), objected) for screen, work, objected in rivals]
    yield _share("recent preprints that reviewers named, hidden", (h for h, _ in hidden))
    yield _share("those that they objected with, hidden", (h for h, objected in hidden if objected))


def _dates(data: Path, named: list[Json]) -> Iterator[Figure]:
    library, engine = Library.default(), LocalEngine()
    earlier: list[tuple[Screen, Work]] = [
        (_screen(row), work)
        for row in named
        for work in library.get(n["work"] for n in row["named"] if n["earlier"])
    ]
    yield _share(
        "named earlier works left out as later",
        (s.describe(w).timing == "later" for s, w in earlier),
    )
    timings = []
    for row in list(rows_of(data / "reviews", "iclr2026-submissions"))[:SUBMISSIONS]:
        screen = _screen(row, reading.read_markdown(row["text"]))
        query = screen.query.but(references=screen.paper.references)
        cited = find_cited(screen, engine, [library])
        found = merge(cited, find_similar(query, screen, engine, [library]))
        found = Ranking(KnownWorks(screen, found)).ranked()
        timings += [n.timing for n in NeighbourEdits().apply(KnownWorks(screen, found)).neighbours]
    yield _share("neighbours with an uncertain date", (t == "uncertain" for t in timings), 0.1)
    yield _share("neighbours that are concurrent", (t == "concurrent" for t in timings))


def _screen(row: Json, body: Paper = Paper(title="")) -> Screen:
    paper = body.but(title=row["title"], abstract=row["abstract"])
    return Screen(paper, Policy().submitted_to(f"{row['venue']} {row['year']}"))


def _share(name: str, outcomes: Iterable[bool], target: float | None = None) -> Figure:
    counted = list(outcomes)
    note = f"{sum(counted):,} of {len(counted):,}"
    return Figure(name=name, value=fmean(counted), target=target, note=note)
