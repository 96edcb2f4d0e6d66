"""Checking that the installation works, and saying what to do where it does not.

A service is contacted only if the user picks it, and is then asked a fixed question.
"""

import datetime as dt
import shutil
from collections.abc import Callable, Collection, Iterator
from typing import Literal, NamedTuple, get_args

from graphmind.core.library import Library
from graphmind.core.models import embeddings
from graphmind.core.privacy.gate import Gate
from graphmind.core.records.policy import SEARCH_SERVICES, Sharing
from graphmind.core.records.query import Query
from graphmind.core.sources import anthologies
from graphmind.core.sources.arxiv import Arxiv
from graphmind.core.sources.openalex import OpenAlex
from graphmind.core.sources.openreview import OpenReview
from graphmind.core.sources.semantic_scholar import SemanticScholar
from graphmind.core.sources.web import Throttled
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import Cancelled, StorageFailed
from graphmind.core.support.jobs import Job, current_job, explain, long_jobs
from graphmind.core.support.record import Record
from graphmind.core.support.retrying import Retry
from graphmind.core.support.settings import (
    KeyName,
    home,
    load_key,
    load_settings,
    settings_warnings,
)
from graphmind.core.support.storage import why_unwritable
from graphmind.core.support.text import count, listing
from graphmind.core.workflows import language_models

JOB = "doctor"
LITTLE_ROOM = 2**30  # The downloaded library takes over half of this.
Status = Literal["ok", "warning", "failed", "not_checked"]

_ONCE = Retry(patience=0)
_GATE = Gate(Sharing().searching(SEARCH_SERVICES))  # No paper is involved, so nothing is logged.


class Check(Record):
    id: str
    name: str
    status: Status
    detail: str  # What was found, and what to do if that is not as it should be.


class _Warning(Exception):
    """It works, but not as well as it could."""


class _Probe(NamedTuple):
    name: str
    run: Callable[[], str]


def check(picked: Collection[str] = ()) -> Iterator[Check]:
    """Everything on this machine, and then those of SERVICES that are picked."""
    probes = {**_LOCAL, **SERVICES}
    for number, (id_, probe) in enumerate(probes.items()):
        current_job().report(f"Checking: {probe.name}", number / len(probes))
        is_wanted = id_ in _LOCAL or id_ in picked
        status, detail = _outcome(probe) if is_wanted else ("not_checked", "Not contacted.")
        yield Check(id=id_, name=probe.name, status=status, detail=detail)


def start(picked: Collection[str]) -> list[Check]:
    """In the background. The list fills as the checks end."""
    checks: list[Check] = []

    def work(_: Job) -> None:
        checks.extend(check(picked))

    long_jobs.start(JOB, work)
    return checks


def _outcome(probe: _Probe) -> tuple[Status, str]:
    try:
        return "ok", probe.run()
    except _Warning as warning:
        return "warning", str(warning)
    except Cancelled:
        raise
    except ImportError as error:
        return "failed", f"A package is missing or broken ({error}). Install GraphMind again."
    except PermissionError as error:
        return "failed", f"You may not read {error.filename}. Change its owner or permissions."
    except Exception as error:  # One fault must not hide the others.
        return "failed", explain(error)


def _home() -> str:
    if cause := why_unwritable(folder := home()):
        raise StorageFailed(
            f"Nothing can be saved in {folder}, which GRAPHMIND_HOME sets: {cause}."
        )
    if (free := shutil.disk_usage(folder).free) < LITTLE_ROOM:
        raise _Warning(f"{folder} has only {free / 1e6:,.0f} MB free. Free some space.")
    return f"{folder} can be written, and has {free / 1e9:,.0f} GB free."


def _settings() -> str:
    load_settings()
    keys = sum(bool(load_key(name)) for name in get_args(KeyName))
    if warnings := settings_warnings():
        raise _Warning(" ".join(warnings))
    return f"They are valid. Keys set: {keys or 'none'}."


def _workspace() -> str:
    if not (home() / "workspace.db").exists():
        return "No paper has been added yet."
    return f"It is sound, and holds {count(len(Workspace().overviews()), 'paper')}."


def _embedding_model() -> str:
    used = embeddings.embedders()
    if missing := [one.model for one in used if not (one.folder or one.ready)]:
        raise _Warning(
            "It is not downloaded yet. Run `graphmind models`, or the first assessment fetches it "
            f"from Hugging Face ({sum(model.megabytes for model in missing)} MB)."
        )
    for embedder in used:
        embedder.load()
    return f"It loads from {listing([str(embedder.path()) for embedder in used])}."


def _library() -> str:
    library = Library.default()
    if reason := library.skip_reason():
        raise _Warning(reason)
    rebuilt = " Its search index was built again." if library.mend() else ""
    library.similar(Query(title="peer review", before=dt.date.max), 1)
    newest = library.newest()
    reach = f", up to about {newest:%B %Y}" if newest else ""
    return f"It is sound, and holds {count(len(library), 'paper')}{reach}.{rebuilt}"


def _language_model() -> str:
    if not (llm := load_settings().llm).base_url:
        raise _Warning("None is set up, and none is needed. Settings can find or connect one.")
    return language_models.check_endpoint(llm)


def _semantic_scholar() -> str:
    key = load_key("semantic_scholar")
    try:
        SemanticScholar(load_settings().semantic_scholar_url, _GATE, key, _ONCE).check()
    except Throttled as error:
        advice = " Without a key that is common: enter one in Settings, or use OpenAlex."
        raise Throttled(f"{error}{advice * (not key)}") from error
    return "It answers, with your key." if key else "It answers. Without a key it is often busy."


def _openalex() -> str:
    key = load_key("openalex")
    left = OpenAlex(load_settings().openalex_url, _GATE, key, _ONCE).check()
    allowance = "" if left is None else f" Searches left today: {left:,}."
    return f"It answers, with {'your' if key else 'no'} key.{allowance}"


def _arxiv() -> str:
    Arxiv(load_settings().arxiv_url, _GATE, _ONCE).titled("peer review")
    return "It answers."


def _openreview() -> str:
    OpenReview(_GATE, retry=_ONCE).check()
    return "It lets you read reviews."


def _github() -> str:
    anthologies.check(_ONCE)
    return "The library can be downloaded from it."


_LOCAL = {
    "home": _Probe("Home folder", _home),
    "settings": _Probe("Settings", _settings),
    "workspace": _Probe("Workspace", _workspace),
    "embedding-model": _Probe("Embedding model", _embedding_model),
    "library": _Probe("Library", _library),
}
SERVICES = {
    "llm": _Probe("Language model", _language_model),
    "semantic-scholar": _Probe("Semantic Scholar", _semantic_scholar),
    "openalex": _Probe("OpenAlex", _openalex),
    "arxiv": _Probe("arXiv", _arxiv),
    "openreview": _Probe("OpenReview", _openreview),
    "github": _Probe("GitHub", _github),
}
