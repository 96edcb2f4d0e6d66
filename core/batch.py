"""Assessing many papers. A result file is written whole or not at all, and marks it as done."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from graphmind.core import standalone
from graphmind.core.assessment import Report
from graphmind.core.contract import Json, report_json
from graphmind.core.dossier import Choices
from graphmind.core.errors import BadInput, GraphMindError
from graphmind.core.files import read_text, to_csv, write_atomically
from graphmind.core.jobs import explain
from graphmind.core.parallel import run_all
from graphmind.core.record import fingerprint
from graphmind.core.sources.arxiv import parse_arxiv_id
from graphmind.core.sources.library import Library
from graphmind.core.standalone import Options, Submission
from graphmind.core.store.workspace import Workspace, new_dossier, paper_id

COLUMNS = (
    "input", "status", "title", "label", "probability", "claims", "claims_anticipated",
    "claims_partly_overlapping", "result", "error",
)  # fmt: skip
Row = dict[str, Any]
_FILE_ENDING = re.compile(r"(\.tar)?\.[A-Za-z]+$")


class Input(NamedTuple):
    source: str | Path  # An arXiv id, or a path.
    result: str  # The name of its result file.


class Task(NamedTuple):
    input: Input
    submission: Submission
    stamp: str  # Of the paper, the options and the library. A result with this stamp is current.


def list_inputs(folder_or_list: Path, out: Path) -> list[Input]:
    """Each file and LaTeX folder in a folder, or each path or arXiv id on the lines of a file."""
    sources: Sequence[str | Path]
    if folder_or_list.resolve() == out.resolve():
        raise BadInput("The results need a folder of their own. Give another one to --out.")
    if folder_or_list.is_dir():
        entries = sorted(folder_or_list.iterdir())
        sources = [p for p in entries if p.name[0] != "." and p.resolve() != out.resolve()]
    else:
        lines = (line.strip().strip('"') for line in read_text(folder_or_list).splitlines())
        named = dict.fromkeys(line for line in lines if line and not line.startswith("#"))
        sources = [_listed(line, folder_or_list.parent) for line in named]
    if not sources:
        raise BadInput(f"{folder_or_list} holds no papers.")
    return list(map(Input, sources, _result_names(sources)))


def run_batch(
    inputs: Sequence[Input], out: Path, options: Options, scheduler: str | None = None
) -> Iterator[Row]:
    """Yield a summary row as each input ends. Only this process writes results."""
    workspace = Workspace()
    conditions = fingerprint(options, Library.default().version())
    rows: dict[Input, Row] = {}
    ready: list[Row] = []

    def settle(item: Input, outcome: Json | Exception) -> None:
        rows[item] = _row(item, outcome)
        ready.append(rows[item])

    def tasks() -> Iterator[Task]:
        for item in inputs:
            try:
                prepared = _prepare(item, out, options, conditions)
            except (GraphMindError, OSError) as error:
                settle(item, error)
                continue
            if isinstance(prepared, Task):
                yield prepared
            else:
                settle(item, prepared)

    try:
        for task, outcome in run_all(partial(_assess, options), tasks(), scheduler):
            failed = isinstance(outcome, Exception)
            settle(task.input, outcome if failed else _save(task, outcome, out, options, workspace))
            yield from ready
            ready.clear()
        yield from ready
    finally:
        waiting = {item: {"input": str(item.source), "status": "not run"} for item in inputs}
        write_atomically(out / "summary.csv", to_csv(COLUMNS, (waiting | rows).values()))


def _prepare(item: Input, out: Path, options: Options, conditions: str) -> Task | Json:
    """The result of an earlier run if it is current, else the work to do."""
    is_path = isinstance(item.source, Path)
    submission = standalone.load(item.source, options) if is_path else None
    identity = (paper_id(submission.content), submission.paper) if submission else item.source
    stamp = fingerprint(identity, conditions)
    with suppress(OSError, ValueError, KeyError, TypeError):
        earlier: Json = json.loads((out / item.result).read_bytes())
        if earlier["stamp"] == stamp and all(s["state"] != "failed" for s in earlier["searches"]):
            return earlier
    return Task(item, submission or standalone.load(item.source, options), stamp)


def _assess(options: Options, task: Task) -> Report:
    return standalone.assess(task.submission, options)


def _save(task: Task, report: Report, out: Path, options: Options, workspace: Workspace) -> Json:
    submission = task.submission
    found = {"as_read": report.paper, "extracted": report.graph, "found": report.neighbourhood}
    choices = Choices(terms=options.terms(public=submission.public))
    dossier = new_dossier(
        submission.content,
        submission.name,
        choices=choices,
        assessments=[report.assessment],
        **found,
    )
    if not workspace.add(dossier, submission.content):
        workspace.record(dossier.id, report.assessment, error="", **found)
    result = report_json(report) | {"stamp": task.stamp}
    write_atomically(out / task.input.result, json.dumps(result, ensure_ascii=False).encode())
    return result


def _row(item: Input, outcome: Json | Exception) -> Row:
    name = item.source.name if isinstance(item.source, Path) else item.source
    if isinstance(outcome, Exception):
        return {"input": name, "status": "failed", "error": explain(outcome)}
    assessment = outcome["assessment"]
    overlaps = [finding["overlap"] for finding in assessment["findings"]]
    return {
        "input": name,
        "status": "assessed",
        "title": outcome["paper"]["title"],
        "label": assessment["label"],
        "probability": assessment["probability"],
        "claims": len(overlaps),
        "claims_anticipated": overlaps.count("anticipated"),
        "claims_partly_overlapping": overlaps.count("partial"),
        "result": item.result,
    }


def _listed(line: str, folder: Path) -> str | Path:
    path = folder / Path(line).expanduser()
    return line if parse_arxiv_id(line) and not path.exists() else path


def _result_names(sources: Sequence[str | Path]) -> list[str]:
    """NAME.json. Inputs that would share a name keep their ending, and then get a number."""
    full = [
        s.name if isinstance(s, Path) else str(parse_arxiv_id(s)).replace("/", "_") for s in sources
    ]
    short = [_FILE_ENDING.sub("", name) for name in full]
    sharing = Counter(name.casefold() for name in short)
    taken: set[str] = set()
    names = []
    for long_name, short_name in zip(full, short, strict=True):
        name = base = short_name if sharing[short_name.casefold()] == 1 else long_name
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{base}-{number}"
        taken.add(name.casefold())
        names.append(f"{name}.json")
    return names
