"""Assessing a file or an arXiv paper without the dashboard, and so without a reviewer's edits."""

import datetime as dt
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from graphmind.core import reading
from graphmind.core.addresses import is_loopback
from graphmind.core.assembly import default_terms, make_engine, make_sources
from graphmind.core.assessment import Report
from graphmind.core.errors import BadInput, NotPermitted
from graphmind.core.intake import read_arxiv
from graphmind.core.paper import Paper
from graphmind.core.pipeline import Pipeline, Stage
from graphmind.core.privacy import Gate, Sharing
from graphmind.core.record import Record
from graphmind.core.settings import EngineName, Settings
from graphmind.core.sources.arxiv import parse_arxiv_id
from graphmind.core.store.workspace import Workspace, paper_id
from graphmind.core.terms import Terms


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
        if self.online is False and not is_loopback(endpoint):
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
    path = Path(source)
    if path.exists():
        if path.is_file() and path.suffix.lower() != ".tex":
            return Submission(path.name, reading.file_content(path))
        paper = reading.read_path(path)
        content = path.read_bytes() if path.is_file() else paper.model_dump_json().encode()
        return Submission(path.name, content, paper)
    if parse_arxiv_id(str(source)) is None:
        raise BadInput(f"{source} is neither a file nor an arXiv id.")
    if options.online is False:
        raise NotPermitted(f"Fetching {source} from arXiv needs a connection. Drop --offline.")
    paper, content = read_arxiv(str(source), _logging_gate(Sharing(queries=True), None))
    return Submission(f"arXiv {paper.arxiv_id}", content, paper, public=True)


def assess(
    submission: Submission, options: Options, on_stage: Callable[[Stage], None] = lambda _: None
) -> Report:
    terms = options.terms(public=submission.public)
    gate = _logging_gate(terms.sharing, paper_id(submission.content))
    engine = make_engine(options.engine, options.settings, gate)
    paper = submission.paper or reading.read_bytes(submission.content, submission.name)
    return Pipeline(engine, make_sources(options.settings, gate), terms, on_stage=on_stage).run(
        paper
    )


def _logging_gate(sharing: Sharing, about: str | None) -> Gate:
    return Gate(sharing, lambda request: Workspace().log_request(about, request))
