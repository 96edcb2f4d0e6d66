import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from graphmind.core.dossier.choices import Choices
from graphmind.core.store import database
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import Conflict, StorageFailed
from graphmind.core.workflows.adding import add_file
from helpers.fakes import small_graph


@pytest.fixture
def workspace():
    return Workspace()


@pytest.fixture
def paper(workspace):
    return add_file(b"# A confidential title", "a.md").id


def test_the_same_file_finds_the_first(workspace, paper):
    assert add_file(b"# A confidential title", "copy.md") == (paper, False)
    assert [overview.name for overview in Workspace().overviews()] == ["a.md"]


def test_a_stale_tab_cannot_overwrite_but_background_work_does_not_stale_it(workspace, paper):
    workspace.record(paper, extracted=small_graph())
    workspace.choose(paper, 0, Choices(notes="first tab"))
    with pytest.raises(Conflict):
        workspace.choose(paper, 0, Choices(notes="second tab"))
    stored = Workspace().get(paper)
    assert (stored.choices.notes, stored.graph) == ("first tab", small_graph())


def test_a_deleted_paper_leaves_no_trace_in_the_file(workspace, paper):
    workspace.keep_stages(paper, {"key": "A confidential title"})
    workspace.delete(paper)
    assert b"confidential" not in workspace.database.path.read_bytes()


def test_many_writers_lose_nothing():
    with ThreadPoolExecutor(10) as pool:
        list(pool.map(lambda n: add_file(b"%d" % n, "a.md"), range(30)))
    assert len(Workspace().overviews()) == 30


@pytest.mark.slow
def test_a_process_killed_during_a_write_leaves_the_last_good_state(workspace, paper):
    script = """
import os
from graphmind.core.store.workspace import Workspace
with Workspace().database.writing() as db:
    db.execute("PRAGMA cache_size = 1")  # So that the change reaches the file.
    db.execute("UPDATE files SET content = randomblob(3000000)")
    os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    assert Workspace().file(paper) == b"# A confidential title"


def test_a_full_disk_is_reported_and_loses_nothing(workspace, paper, monkeypatch):
    connect = sqlite3.connect

    def with_no_room(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 1")
        return db

    monkeypatch.setattr(sqlite3, "connect", with_no_room)
    with pytest.raises(StorageFailed, match="disk is full"):
        add_file(bytes(100_000), "large.pdf")
    assert [overview.id for overview in workspace.overviews()] == [paper]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"not a database" * 99, "damaged"),
        (lambda data: data[:4096] + b"\xff" * (len(data) - 4096), "damaged"),
        (lambda data: data[:63] + b"\x63" + data[64:], "newer GraphMind"),
    ],
)
def test_a_damaged_or_newer_workspace_is_left_untouched(workspace, paper, tmp_path, spoil, message):
    content = spoil(workspace.database.path.read_bytes())
    (path := tmp_path / "other.db").write_bytes(content)
    with pytest.raises(StorageFailed, match=message):
        Workspace(path)
    assert path.read_bytes() == content


def test_a_backup_copied_over_a_damaged_workspace_opens_without_a_restart(workspace, tmp_path):
    backup = workspace.database.path.read_bytes()
    (path := tmp_path / "other.db").write_bytes(backup[:-4096] + b"\xff" * 4096)
    with pytest.raises(StorageFailed, match="damaged"):
        Workspace(path)
    path.write_bytes(backup)
    assert Workspace(path).overviews() == []


def test_a_large_workspace_is_checked_only_after_another_program_changed_it(
    workspace, paper, monkeypatch
):
    checks = []
    monkeypatch.setattr(database, "QUICK_TO_CHECK", 0)
    monkeypatch.setattr(database, "_is_sound", lambda _: not checks.append(1))

    def restarted():
        monkeypatch.setattr(database, "_sound_files", set())
        return Workspace(workspace.database.path)

    restarted().record(paper, error="Stopped.")
    restarted()
    assert len(checks) == 1
    os.utime(workspace.database.path, (0, 0))
    restarted()
    assert len(checks) == 2


def test_a_damaged_row_is_reported(workspace, paper):
    with workspace.database.writing() as db:
        db.execute("UPDATE papers SET overview = '{'")
    with pytest.raises(StorageFailed, match="damaged"):
        workspace.overviews()
