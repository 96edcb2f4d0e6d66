"""A reviewer's and a chair's work, as the workspace grows."""

import json
import lzma
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from graphmind.core.benchmark import datasets
from graphmind.core.chair.opinions import entries_of
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.export.bundle import to_bundle
from graphmind.core.lab._assessing import PAPER, assess, stored_offline
from graphmind.core.lab._dashboard import running_dashboard
from graphmind.core.lab.timings._clock import Clock, Timing
from graphmind.core.records.matches import METRICS
from graphmind.core.support.files import to_csv
from graphmind.core.support.settings import home
from graphmind.core.workflows import (
    adding,
    deleting,
    exporting,
    objections,
    papers,
    review_import,
    reviews,
    rulings,
    searching,
    voting,
)

PAPERS = 150
_COLUMNS = ("Paper title", "Reviewer", "Review")
_PAGES = {"papers": "Papers", "read": "Read", "related": "Related work", "compare": "Reviews"}


def timings(data: Path, scale: int) -> Iterator[Timing]:
    clock = Clock(f"{PAPERS * scale} papers")
    *others, last = islice(_reviewed(data), PAPERS * scale + 1)
    table = _table(*others)
    yield clock.once("Importing all their reviews", _import, table)
    yield clock.once("Finding all their objections", reviews.standings)
    yield clock.thrice("Listing all objections", lambda _: reviews.standings())
    yield clock.once("Writing all notes", reviews.notes, reviews.reviewed_papers(), "md")
    yield clock.command("reviews list")
    yield clock.command("reviews notes")
    yield clock.thrice("Listing the papers", lambda _: papers.overviews())

    clock = Clock(f"1 of {clock.size}")
    assess(paper_id := stored_offline(data / PAPER))
    title, texts = papers.get(paper_id).paper.title, last[1]
    yield clock.once("Importing a paper's reviews", _import, _table((title, texts)))
    (file := home() / "reviews.csv").write_bytes(_table(last))
    yield clock.command("reviews add", file)
    yield from _on_one_paper(paper_id, clock)
    with running_dashboard() as dashboard:
        for path, name in _PAGES.items():
            yield clock.page(f"{name} page", dashboard, f"{path}?paper={paper_id}")
    bundle = to_bundle(papers.get(paper_id)).encode()
    yield clock.once("Deleting a paper", deleting.delete, paper_id)
    yield clock.once("Importing a bundle", adding.add_bundle, bundle)


def _on_one_paper(paper_id: str, clock: Clock) -> Iterator[Timing]:
    def shown() -> Dossier:
        return papers.get(paper_id)

    def vote(_: int) -> None:
        entries = entries_of(shown(), reviews.reviews_of(paper_id))
        ballot = voting.ballots(paper_id, entries).open[0]
        voting.vote(shown(), ballot, dict.fromkeys(METRICS, "left"), "")
        voting.take_back(paper_id, ballot)

    def export(_: int) -> None:
        for kind in exporting.formats():
            exporting.export(paper_id, kind)

    works = [suggestion.candidate for suggestion in shown().read_first(shown().assessment)]
    yield clock.thrice("Pinning a work", lambda turn: rulings.pin(paper_id, works[turn]))
    yield clock.thrice("Searching", lambda turn: searching.search(shown(), works[turn].work.title))
    yield clock.once("A paper's objections, with evidence", objections.panel_of, shown())
    yield clock.thrice("Voting, and taking it back", vote)
    yield clock.thrice("Exporting in every format", export)


def _reviewed(data: Path) -> Iterator[tuple[str, list[str]]]:
    """The title of each submission, with the weaknesses that its reviewers saw."""
    titles = {p.id: p.title for p in datasets.load(data / "benchmark/iclr2026.jsonl.xz", "train")}
    with lzma.open(data / "reviews/iclr2026-weaknesses.jsonl.xz") as lines:
        for row in map(json.loads, lines):
            if row["id"] in titles:
                yield titles[row["id"]], row["weaknesses"]


def _table(*reviewed: tuple[str, list[str]]) -> bytes:
    rows = [
        dict(zip(_COLUMNS, (title, f"R{number}", text), strict=True))
        for title, texts in reviewed
        for number, text in enumerate(texts, 1)
    ]
    return to_csv(_COLUMNS, rows)


def _import(table: bytes) -> None:
    review_import.store(review_import.preview([("reviews.csv", table)]))
