"""A read-only home and a full disk, each met by a process of its own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from graphmind.core.library import Library
from graphmind.core.store.workspace import Workspace
from helpers.old_libraries import downgrade
from helpers.works import WORKS

pytestmark = pytest.mark.slow

ATTEMPTS = """
import datetime, json, os, resource, sys
from graphmind.core.library import Library
from graphmind.core.records.neighbours import Work
from graphmind.core.records.query import Query
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.cache import Cache
from graphmind.core.support.errors import StorageFailed
from graphmind.core.support.settings import home
from graphmind.core.workflows import gates, preferences

def search(name):
    query = Query(title="bandit regret", before=datetime.date.max)
    return Library(home() / name).similar(query, 1)[0].id

def describe(name):
    library = Library(home() / name)
    library.imports(), library.newest(), library.versions(*library.get(["bandits"]))
    return len(library)

def outcome(attempt):
    try:
        return attempt()
    except StorageFailed as error:
        return str(error)

search("library")  # This loads what it needs, as Python itself may be closed to the other user.
if sys.argv[1] == "disk is full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
elif os.getuid() == 0:  # Whom no permission binds.
    os.setuid(65534)

print(json.dumps({name: outcome(attempt) for name, attempt in {
    "search": lambda: search("copy"),
    "search format 1": lambda: search("format-1"),
    "search format 2": lambda: search("format-2"),
    "search format 3": lambda: search("format-3"),
    "describe old formats": lambda: [describe(f"format-{number}") for number in (1, 2, 3)],
    "search without an index": lambda: search("unindexed"),
    "add": lambda: Library.default().add([Work(id="new", title="New")]),
    "start a library": lambda: Library(home() / "new").add([Work(id="new", title="New")]),
    "remove": lambda: Library.default().remove(["bandits"]),
    "list papers": lambda: Workspace().overviews(),
    "log": lambda: gates.for_user().send_query("somewhere", "something"),
    "start a workspace": lambda: Workspace(home() / "new.db"),
    "save settings": lambda: preferences.save(window_months=4),
    "save a key": lambda: preferences.set_key("llm", "key"),
    "cache": lambda: Cache.named("new").put("key", b"value"),
}.items()}))
"""


@pytest.fixture
def home(monkeypatch):
    """Outside pytest's own folder, which another user cannot enter."""
    with TemporaryDirectory() as folder:
        monkeypatch.setenv("GRAPHMIND_HOME", folder)
        yield Path(folder)


def fill(home):
    Workspace()
    Library.default().add(WORKS)
    shutil.copytree(home / "library", home / "unindexed", ignore=shutil.ignore_patterns("index-*"))
    for name in ("copy", "format-1", "format-2", "format-3"):
        shutil.copytree(home / "library", home / name)
    for number in (1, 2, 3):
        downgrade(home / f"format-{number}", number)


@pytest.mark.parametrize("cause", ["read-only", "disk is full"])
def test_the_cause_is_named_and_a_sound_library_stays_searchable(home, cause):
    fill(home)
    if cause == "read-only":
        for path in [home, *home.rglob("*")]:
            os.chmod(path, 0o555 if path.is_dir() else 0o444)
    outcomes = json.loads(subprocess.check_output([sys.executable, "-B", "-c", ATTEMPTS, cause]))
    working = dict.fromkeys(["search", *(f"search format {n}" for n in (1, 2, 3))], "bandits")
    working |= {"list papers": [], "cache": None, "describe old formats": [len(WORKS)] * 3}
    assert {name: outcomes.pop(name) for name in working} == working
    assert {name: said for name, said in outcomes.items() if cause not in str(said)} == {}
    assert len(Library.default()) == len(WORKS)
