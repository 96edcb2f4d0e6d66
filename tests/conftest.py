import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from graphmind.core.support import waiting
from helpers.clock import Clock

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty GraphMind home, and none of the developer's settings."""
    for name in [name for name in os.environ if name.startswith("GRAPHMIND_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GRAPHMIND_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GRAPHMIND_RANKING_MODEL", "none")  # It is slow, and has tests of its own.
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Retries and the pauses between requests take no time. `clock.waits` lists them."""
    clock = Clock()
    monkeypatch.setattr(waiting, "now", clock.now)
    monkeypatch.setattr(waiting, "sleep", clock.sleep)
    return clock


@pytest.fixture(autouse=True)
def keep_main_module(monkeypatch):
    """Streamlit's AppTest leaves its script as `__main__`, which a spawned process would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(autouse=True)
def no_warm_up(monkeypatch):
    """Only a test that needs the embedding model loads it."""
    monkeypatch.setattr("graphmind.core.models.embeddings.warm_up", lambda: None)
    monkeypatch.setattr("graphmind.core.reading.pdf.keep_reader_ready", lambda: None)


@pytest.fixture(scope="session")
def data():
    """The real papers and labelled sets, which are not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real data in ../shared/data")
    return folder


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"data", "browser"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has the browser, the LLM server and the data, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome = "failed"
    return report


def pytest_make_parametrize_id(val, argname):
    """A compressed file holds the time, and every worker must collect the same ids."""
    return argname if isinstance(val, bytes) else None
