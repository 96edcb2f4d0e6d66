"""Loopback copies of everything that "Download the library" asks."""

import datetime as dt
from contextlib import contextmanager
from types import SimpleNamespace

from helpers.anthologies import serve_anthologies
from helpers.conferences import serve_conferences
from helpers.preprints import serve_preprints


@contextmanager
def serve_library_sources(monkeypatch):
    """The servers `github`, `conferences` and `arxiv`. A dashboard started inside uses them too."""
    with (
        serve_anthologies(monkeypatch) as github,
        serve_conferences(monkeypatch) as conferences,
        serve_preprints(monkeypatch) as arxiv,
    ):
        arxiv.today = dt.datetime.now(dt.UTC).date()
        yield SimpleNamespace(github=github, conferences=conferences, arxiv=arxiv)
