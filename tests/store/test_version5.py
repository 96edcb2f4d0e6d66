"""A workspace that release 48e4c5d wrote. Never make it again: add a folder for a new version."""

import datetime as dt
import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from graphmind.core.benchmark.tournament.boards import import_votes
from graphmind.core.records.reviews import Scale
from graphmind.core.workflows import papers, review_import
from graphmind.core.workflows.reviews import standings
from helpers.chair import import_files, preview, table


@pytest.fixture(autouse=True)
def stored(home):
    home.mkdir(parents=True, exist_ok=True)
    packed = Path(__file__).with_name("version5") / "workspace.db.gz"
    (home / "workspace.db").write_bytes(gzip.decompress(packed.read_bytes()))


def test_its_papers_are_found_by_title_and_by_forum():
    names = papers.names()
    assert list(names.values()) == ["Number 17", "Gates", "Sieve"]
    ((bare, full),) = review_import.late_full_texts().items()
    assert (names[bare], names[full]) == ("Gates", "Number 17")
    (found,) = preview(table(["forum", "review"], ["forum1", "Late."])).papers
    assert names[found.destination] == "Sieve"


def test_its_rulings_scales_and_imports_last():
    (gates,) = (row for row in standings() if row.name == "Gates")
    assert (gates.decisions, gates.reviews[0].is_novel) == (("upheld",), False)
    rows = table(
        ["title", "reviewer", "review", "novelty"], ["Gates", "Ann", "It is not novel.", 3]
    )
    to_gates = {preview(rows).papers[0].key: gates.paper_id}
    (changes,) = import_files(
        rows, scale=None, papers=to_gates, deadline=dt.date(2025, 2, 2)
    ).changes.values()
    assert changes[0].after.scale == Scale(high=5)
    assert papers.get(gates.paper_id).choices.policy.date == dt.date(2025, 2, 2)


def test_its_votes_are_known_again():
    content = b"left,right,winner,judge\na,b,left,Ann\na,b,tie,Bo\na,b,right,Bo\n"
    assert import_votes(content, "votes.csv")[1:] == (1, 0)


def test_a_damaged_paper_or_review_stops_no_migration(home):
    with closing(sqlite3.connect(home / "workspace.db")) as db, db:
        db.execute("UPDATE papers SET as_read = '{' WHERE file_name = '17.md'")
        db.execute("UPDATE reviews SET review = '{' WHERE reviewer = 'Ann'")
    assert sorted(papers.names().values()) == ["17.md", "Gates", "Sieve"]
