"""A home and a bundle that release d627e19 wrote, beside what it showed of them.

Never make them again: add a folder for a new version instead.
"""

import gzip
import json
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from graphmind.core.store import migrations
from graphmind.core.store.migrations import format5
from graphmind.core.support.errors import StorageFailed
from graphmind.core.support.jobs import Job
from graphmind.core.workflows import adding, assessing, library, objections, papers
from helpers.everywhere import everywhere, places

FOLDER = Path(__file__).with_name("version4")
SHOWN = json.loads((FOLDER / "shown.json").read_text(encoding="utf-8"))


@pytest.fixture
def database(home):
    with tarfile.open(FOLDER / "home.tar.xz") as archive:
        archive.extractall(home, filter="data")
    with closing(sqlite3.connect(home / "workspace.db", isolation_level=None)) as db:
        yield db


def assert_shows_the_same_run(dossier):
    neighbours = dossier.neighbourhood.neighbours
    assert sorted(
        [n.work.title, n.group, n.stance, n.timing, n.treatment, n.summary] for n in neighbours
    ) == sorted(SHOWN["neighbours"])
    assert (dossier.state, dossier.verdict.probability) == ("Assessed", SHOWN["probability"])
    assert len(dossier.assessments) == 2
    assert [d.shared[0].text for d in dossier.explained] == ["Both involve margins."]
    assert objections.panel_of(dossier).rows[0].point.decision == "upheld"


def assert_has_the_same_rulings(dossier):
    assert [c.work.title for c in dossier.rulings.pinned] == SHOWN["pinned"]
    ruling = dossier.rulings.claims[0]
    assert [[p.candidate.work.title, p.sentence] for p in ruling.evidence] == SHOWN["evidence"]
    assert (ruling.novelty, ruling.note) == ("already_done", "Only the name differs.")
    assert (dossier.choices.notes, dossier.choices.own_verdict) == ("My notes.", "not_novel")
    assert dossier.choices.rulings.draft.text == "My own section."
    assert [work.title for work in dossier.choices.neighbour_edits.now.excluded] == [
        SHOWN["dismissed"]
    ]


def test_the_home_opens_whole(database):
    assert {paper.name: paper.state for paper in papers.overviews()} == SHOWN["states"]
    dossier = papers.get(SHOWN["id"])
    assert_shows_the_same_run(dossier)
    assert_has_the_same_rulings(dossier)
    listed = dossier.read_first(dossier.assessment)
    assert [suggestion.candidate.work.title for suggestion in listed] == SHOWN["read_first"]
    assert len(dossier.choices.neighbour_edits.past) == 3
    assert [work.id for work in library.titled("weeding out")] == ["weeds"]


def test_the_bundle_opens_whole():
    dossier = papers.get(
        adding.add_bundle(gzip.decompress((FOLDER / "bundle.json.gz").read_bytes())).id
    )
    assert_shows_the_same_run(dossier)
    (view,) = dossier.choices.colleagues
    assert (view.novelty_section, view.rulings.claims[0].novelty) == (
        "My own section.",
        "already_done",
    )


@pytest.mark.slow
def test_every_page_opens_and_a_new_run_keeps_the_rulings(database):
    found = everywhere(SHOWN["id"], work="added-1")
    assert {"assessment", "Markdown"} <= {*places(found, "My own section")}
    assert_has_the_same_rulings(assessing.assess_stored(SHOWN["id"], "local", Job()))


def test_a_failed_migration_leaves_the_old_format_whole(database, monkeypatch):
    before = list(database.iterdump())
    with monkeypatch.context() as patch:
        patch.setattr(format5, "upgrade", lambda _: database.execute("NOT SQL"))
        with pytest.raises(StorageFailed):
            papers.overviews()
    assert list(database.iterdump()) == before
    assert len(papers.overviews()) == 3
    assert database.execute("PRAGMA user_version").fetchone() == (migrations.LATEST,)


def test_a_damaged_paper_stops_no_other(database):
    database.execute("UPDATE papers SET found = '{' WHERE id != ?", (SHOWN["id"],))
    assert papers.get(SHOWN["id"]).state == "Assessed"
    damaged = next(paper for paper in papers.overviews() if paper.id != SHOWN["id"])
    with pytest.raises(StorageFailed, match="damaged"):
        papers.get(damaged.id)
