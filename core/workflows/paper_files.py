"""Assessing a file or an arXiv paper without the dashboard, and so without a reviewer's edits."""

import datetime as dt
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from graphmind.core import reading
from graphmind.core.pipeline.stages import Pipeline, Stage
from graphmind.core.privacy.consent import destination, stays_on_this_machine
from graphmind.core.records.assessment import Report
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import SEARCH_SERVICES, Policy, SearchService, Sharing
from graphmind.core.store.workspace import paper_id
from graphmind.core.support.errors import BadInput, Cancelled, NotPermitted
from graphmind.core.support.identifiers import parse_arxiv_id
from graphmind.core.support.record import Record
from graphmind.core.support.settings import EngineName, Settings
from graphmind.core.support.text import encodable, shorten
from graphmind.core.workflows import gates
from graphmind.core.workflows.adding import read_arxiv
from graphmind.core.workflows.setup import default_policy, make_engine, make_sources


class Options(Record):
    settings: Settings
    engine: EngineName = "local"
    date: dt.date | None = None
    venue: str = ""
    window_months: int | None = None  # Unless set, the venue's or that in the settings.
    online: bool | None = None  # Unless set, a file is offline and an arXiv paper online.
    services: tuple[SearchService, ...] = ()  # If given, queries go to these and to no other.
    evidence_only: bool = False
    show_published_twin: bool = False

    def policy(self, *, public: bool) -> Policy:
        defaults = default_policy(self.settings, public=public)
        usual = {None: defaults.sharing.services, True: SEARCH_SERVICES, False: ()}[self.online]
        dated = defaults.redated(self.venue, self.date)
        return dated.but(
            window_months=dated.window_months if self.window_months is None else self.window_months,
            evidence_only=self.evidence_only or defaults.evidence_only,
            show_published_twin=self.show_published_twin,
            sharing=Sharing(llm_endpoint=self._llm_endpoint()).searching(self.services or usual),
        )

    def _llm_endpoint(self) -> str | None:
        """Asking for the llm engine is the user's say, unless they also said offline."""
        endpoint = destination(self.settings.llm)
        if self.engine != "llm" or not endpoint:
            return None
        if self.online is False and not stays_on_this_machine(self.settings.llm):
            raise NotPermitted(
                f"The llm engine would send the paper to {endpoint}, but it is to stay offline. "
                "Use the local engine, or a model on this machine."
            )
        return endpoint


class PaperFile(NamedTuple):
    """A paper in a form that another machine can take, with no path into this one."""

    name: str
    content: bytes
    paper: Paper | None = None  # Already read, where that took more than one file.
    public: bool = False


def load(source: str | Path, options: Options) -> PaperFile:
    """A file, a LaTeX folder, or an arXiv id or address."""
    if os.path.exists(source):  # Unlike pathlib's, it accepts an empty or overlong name.
        path = Path(source)
        name = encodable(path.name)
        if path.is_file() and path.suffix.lower() != ".tex":
            return PaperFile(name, reading.file_content(path))
        paper = reading.read_path(path)
        content = path.read_bytes() if path.is_file() else paper.model_dump_json().encode()
        return PaperFile(name, content, paper)
    if parse_arxiv_id(str(source)) is None:
        raise BadInput(f"“{shorten(str(source), 200)}” is neither a file nor an arXiv id.")
    if options.online is False:
        raise NotPermitted(f"Fetching {source} from arXiv needs a connection. Drop --offline.")
    paper, content = read_arxiv(str(source))
    return PaperFile(f"arXiv {paper.arxiv_id}", content, paper, public=True)


def read(file: PaperFile) -> Paper:
    return file.paper or reading.read_bytes(file.content, file.name)


def assess(
    file: PaperFile, options: Options, on_stage: Callable[[Stage], None] = lambda _: None
) -> Report:
    policy, ended = options.policy(public=file.public), threading.Event()

    def check() -> None:
        if ended.is_set():  # After Ctrl-C, a search in another thread must send no more.
            raise Cancelled("Cancelled.")

    gate = gates.for_user(paper_id(file.content), file.name, policy.sharing, check)
    engine = make_engine(options.engine, options.settings, gate)
    pipeline = Pipeline(engine, make_sources(options.settings, gate), policy, on_stage=on_stage)
    paper = read(file)
    try:
        return pipeline.run(paper)
    finally:
        ended.set()
