"""Assessing a file or an arXiv paper without the dashboard, and so without a reviewer's edits."""

import datetime as dt
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from graphmind.core import reading
from graphmind.core.addresses import is_local
from graphmind.core.assembly import default_terms, make_engine, make_sources
from graphmind.core.assessment import Report
from graphmind.core.errors import BadInput, Cancelled, NotPermitted
from graphmind.core.intake import read_arxiv
from graphmind.core.paper import Paper
from graphmind.core.pipeline import Pipeline, Stage
from graphmind.core.privacy import Gate, SentRequest, Sharing
from graphmind.core.record import Record
from graphmind.core.settings import EngineName, Settings
from graphmind.core.sources.arxiv import parse_arxiv_id
from graphmind.core.store.workspace import Workspace, paper_id
from graphmind.core.terms import Terms
from graphmind.core.text import encodable, shorten


class Options(Record):
    settings: Settings
    engine: EngineName = "local"
    date: dt.date | None = None
    online: bool | None = None  # Unless set, a file is offline and an arXiv paper online.
    evidence_only: bool = False

    def terms(self, *, public: bool) -> Terms:
        defaults = default_terms(self.settings, public=public)
        queries = defaults.sharing.queries if self.online is None else self.online
        return defaults.but(
            date=self.date,
            evidence_only=self.evidence_only or defaults.evidence_only,
            sharing=Sharing(queries=queries, llm_endpoint=self._llm_endpoint()),
        )

    def _llm_endpoint(self) -> str | None:
        """Asking for the llm engine is the user's say, unless they also said offline."""
        endpoint = self.settings.llm.base_url
        if self.engine != "llm" or not endpoint:
            return None
        if self.online is False and not is_local(endpoint):
            raise NotPermitted(
                f"The llm engine would send the paper to {endpoint}, but it is to stay offline. "
                "Use the local engine, or an endpoint on this machine."
            )
        return endpoint


class Submission(NamedTuple):
    """A paper in a form that another machine can take, with no path into this one."""

    name: str
    content: bytes
    paper: Paper | None = None  # Already read, where that took more than one file.
    public: bool = False


def load(source: str | Path, options: Options) -> Submission:
    """A file, a LaTeX folder, or an arXiv id or address."""
    if os.path.exists(source):  # Unlike pathlib's, it accepts an empty or overlong name.
        path = Path(source)
        name = encodable(path.name)
        if path.is_file() and path.suffix.lower() != ".tex":
            return Submission(name, reading.file_content(path))
        paper = reading.read_path(path)
        content = path.read_bytes() if path.is_file() else paper.model_dump_json().encode()
        return Submission(name, content, paper)
    if parse_arxiv_id(str(source)) is None:
        raise BadInput(f"“{shorten(str(source), 200)}” is neither a file nor an arXiv id.")
    if options.online is False:
        raise NotPermitted(f"Fetching {source} from arXiv needs a connection. Drop --offline.")
    gate = Gate(Sharing(queries=True), lambda request: Workspace().log_request(None, request))
    paper, content = read_arxiv(str(source), gate)
    return Submission(f"arXiv {paper.arxiv_id}", content, paper, public=True)


def assess(
    submission: Submission, options: Options, on_stage: Callable[[Stage], None] = lambda _: None
) -> Report:
    terms, ended = options.terms(public=submission.public), threading.Event()

    def log(request: SentRequest) -> None:
        if ended.is_set():  # After Ctrl-C, a search in another thread must send no more.
            raise Cancelled("Cancelled.")
        Workspace().log_request(paper_id(submission.content), request)

    gate = Gate(terms.sharing, log)
    engine = make_engine(options.engine, options.settings, gate)
    pipeline = Pipeline(engine, make_sources(options.settings, gate), terms, on_stage=on_stage)
    paper = submission.paper or reading.read_bytes(submission.content, submission.name)
    try:
        return pipeline.run(paper)
    finally:
        ended.set()
