"""A reviewer's and a chair's work, as the workspace grows."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from graphmind.core.chair.opinions import entries_of
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.export.bundle import to_bundle
from graphmind.core.lab._assessing import PAPER, assess, stored_offline
from graphmind.core.lab._dashboard import running_dashboard
from graphmind.core.lab.timings._clock import Clock, Timing
from graphmind.core.lab.timings._reviewed import Reviewed, reviewed, store
from graphmind.core.records.matches import METRICS
from graphmind.core.support.files import to_csv
from graphmind.core.support.settings import home
from graphmind.core.workflows import (
    adding,
    deleting,
    exporting,
    objections,
    papers,
    reviews,
    rulings,
    searching,
    voting,
)

PAPERS = 150
_COLUMNS = ("Paper title", "Reviewer", "Review")
_PAGES = {"read": "Read", "related": "Related work", "compare": "Reviews"}


def timings(data: Path, scale: int) -> Iterator[Timing]:
    clock = Clock(f"{PAPERS * scale} papers")
    *others, last = islice(reviewed(data), PAPERS * scale + 1)
    yield clock.once("Importing all their reviews", store, "reviews.csv", _table(*others))
    yield clock.once("Listing all objections, the first time", reviews.standings)
    yield clock.thrice("Listing them again", lambda _: reviews.standings())
    yield clock.once(
        "Writing all notes, the first time", reviews.notes, reviews.reviewed_papers(), "md"
    )
    yield clock.command("reviews list")
    yield clock.command("reviews notes")
    yield clock.thrice("Listing the papers", lambda _: papers.overviews())

    all_papers, clock = clock, Clock(f"1 of {clock.size}")
    assess(paper_id := stored_offline(data / PAPER))
    table = _table((papers.get(paper_id).paper.title, last[1]))
    yield clock.once("Importing a paper's reviews", store, "reviews.csv", table)
    (file := home() / "reviews.csv").write_bytes(_table(last))
    yield clock.command("reviews add", file)
    yield from _on_one_paper(paper_id, clock)
    with running_dashboard() as dashboard:
        yield all_papers.page("Papers page", dashboard, f"papers?paper={paper_id}")
        for path, name in _PAGES.items():
            yield clock.page(f"{name} page", dashboard, f"{path}?paper={paper_id}")
        path = f"compare?paper={paper_id}&view=All+papers"
        yield all_papers.page("All papers view", dashboard, path)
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
    yield clock.once("A paper's rows, with evidence", objections.panel_of, shown())
    yield clock.thrice("Voting, and taking it back", vote)
    yield clock.thrice("Exporting in every format", export)


def _table(*submissions: Reviewed) -> bytes:
    rows = [
        dict(zip(_COLUMNS, (title, f"R{number}", text), strict=True))
        for title, texts in submissions
        for number, text in enumerate(texts, 1)
    ]
    return to_csv(_COLUMNS, rows)
