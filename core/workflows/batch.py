"""Assessing many papers. A result file is written whole or not at all, and marks it as done."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from graphmind.core.dossier.choices import Choices
from graphmind.core.export.json_report import Json, report_json
from graphmind.core.privacy.gate import Gate
from graphmind.core.records.assessment import Report
from graphmind.core.store.workspace import Workspace, new_dossier, paper_id
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import read_text, to_csv, write_atomically
from graphmind.core.support.identifiers import parse_arxiv_id
from graphmind.core.support.jobs import explain
from graphmind.core.support.parallel import Cluster, attempt, run_all
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import inert
from graphmind.core.workflows import paper_files, papers
from graphmind.core.workflows.installation import installation
from graphmind.core.workflows.paper_files import Options, PaperFile
from graphmind.core.workflows.setup import make_engine

COLUMNS = (
    "input", "status", "title", "label", "probability", "basis", "claims", "claims_anticipated",
    "claims_partly_overlapping", "result", "error", "submission_date", "date_source",
)  # fmt: skip
SummaryRow = dict[str, Any]
_FILE_ENDING = re.compile(r"(\.tar)?\.[A-Za-z]+$")
_NAME_BYTES = 200  # File systems allow 255, and a result's name may add a number and ".json".


class Input(NamedTuple):
    name: str  # As the folder or the list has it.
    source: str | Path  # An arXiv id, or a path.
    result: str  # The name of its result file.


class BatchTask(NamedTuple):
    input: Input
    file: PaperFile
    identity: str  # Of the paper and its stored date, as its stamp has it.
    dating: dict[str, Any]  # The options that date it, where the workspace knows better.


def list_inputs(folder_or_list: Path, out: Path) -> list[Input]:
    """Each file and LaTeX folder in a folder, or each path or arXiv id on the lines of a file."""
    sources: dict[str, str | Path]
    if folder_or_list.resolve() == out.resolve():
        raise BadInput("The results need a folder of their own. Give another one to --out.")
    if folder_or_list.is_dir():
        entries = (p for p in sorted(folder_or_list.iterdir()) if not p.name.startswith("."))
        sources = {p.name: p for p in entries if os.path.realpath(p) != os.path.realpath(out)}
    else:
        lines = (line.strip().strip('"') for line in read_text(folder_or_list).splitlines())
        named = (line for line in lines if line and not line.startswith("#"))
        sources = {line: _listed(line, folder_or_list.parent) for line in named}
    if not sources:
        raise BadInput(f"{folder_or_list} holds no papers.")
    return list(map(Input, sources, sources.values(), _result_names(list(sources.values()))))


def run_batch(
    inputs: Sequence[Input], out: Path, options: Options, scheduler: str | None = None
) -> Iterator[SummaryRow]:
    """Yield a summary row as each input ends. Only this process writes results."""
    workspace, conditions = Workspace(), _conditions(options)
    cluster = Cluster(scheduler, partial(_conditions, options)) if scheduler else None
    rows: dict[Input, SummaryRow] = {
        item: {"input": item.name, "status": "not run"} for item in inputs
    }
    ready: list[SummaryRow] = []

    def settle(item: Input, outcome: Json | Exception) -> None:
        rows[item] = _row(item, outcome)
        ready.append(rows[item])

    def tasks() -> Iterator[BatchTask]:
        for item in inputs:
            prepared = attempt(partial(_prepare, out, options, conditions), item)
            if isinstance(prepared, BatchTask):
                write_summary()  # A batch that is killed never reaches the last one.
                yield prepared
            else:
                settle(item, prepared)

    def write_summary() -> None:
        write_atomically(out / "summary.csv", to_csv(COLUMNS, rows.values()))

    write_summary()  # A folder that cannot be written shows before any work is done.
    try:
        for task, outcome in run_all(partial(_assess, options), tasks(), cluster):
            if isinstance(outcome, Exception):
                settle(task.input, outcome)
            else:
                settle(task.input, _save(task, *outcome, out, options, workspace))
            write_summary()
            yield from ready
            ready.clear()
        yield from ready
    finally:
        write_summary()


def _conditions(options: Options) -> dict[str, str]:
    """What a result made on this machine depends on. Options that cannot work fail here."""
    engine = make_engine(options.engine, options.settings, Gate())
    policies = [options.policy(public=public) for public in (False, True)]
    return installation() | {"engine": fingerprint(engine.name, engine.version, policies)}


def _prepare(
    out: Path, options: Options, conditions: dict[str, str], item: Input
) -> BatchTask | Json:
    """The result of an earlier run if it is current, else the work to do."""
    is_path = isinstance(item.source, Path)
    file = paper_files.load(item.source, options) if is_path else None
    dating = _stored_dating(file, options) if file else {}
    identity = fingerprint((paper_id(file.content), file.paper, dating) if file else item.source)
    stamp = fingerprint(identity, conditions)
    with suppress(OSError, ValueError, KeyError, TypeError):
        earlier: Json = json.loads((out / item.result).read_bytes())
        if earlier["stamp"] == stamp and all(s["state"] != "failed" for s in earlier["searches"]):
            return earlier
    file = file or paper_files.load(item.source, options)
    return BatchTask(item, file, identity, _stored_dating(file, options))


def _stored_dating(file: PaperFile, options: Options) -> dict[str, Any]:
    """The date, venue and window that the workspace has for a paper, if the batch gives none."""
    stored = None if options.date or options.venue else papers.find(paper_id(file.content))
    if not (stored and stored.choices.policy.date):
        return {}
    return stored.choices.policy.model_dump(include={"date", "venue", "window_months"})


def _assess(options: Options, task: BatchTask) -> tuple[Report, str]:
    """The report, and the stamp of the paper and of the conditions where it is made."""
    stamp = fingerprint(task.identity, _conditions(options))
    return paper_files.assess(task.file, options.but(**task.dating)), stamp


def _save(
    task: BatchTask, report: Report, stamp: str, out: Path, options: Options, workspace: Workspace
) -> Json:
    file = task.file
    dossier = new_dossier(
        file.content,
        file.name,
        choices=Choices(policy=options.but(**task.dating).policy(public=file.public)),
        as_read=report.paper,
        extracted=report.graph,
        found=report.neighbourhood,
        assessments=[report.assessment],
    )
    workspace.add_run(dossier, file.content)
    result = report_json(report) | {"stamp": stamp}
    write_atomically(
        out / task.input.result, inert(json.dumps(result, ensure_ascii=False)).encode()
    )
    return result


def _row(item: Input, outcome: Json | Exception) -> SummaryRow:
    if isinstance(outcome, Exception):
        return {"input": item.name, "status": "failed", "error": explain(outcome)}
    assessment = outcome["assessment"]
    overlaps = [finding["overlap"] for finding in assessment["findings"]]
    return {
        "input": item.name,
        "status": "assessed",
        "title": outcome["paper"]["title"],
        "label": assessment["label"],
        "probability": assessment["probability"],
        "basis": assessment["basis"],
        "claims": len(overlaps),
        "claims_anticipated": overlaps.count("anticipated"),
        "claims_partly_overlapping": overlaps.count("partial"),
        "result": item.result,
        "submission_date": assessment["submission_date"],
        "date_source": assessment["date_source"],
    }


def _listed(line: str, folder: Path) -> str | Path:
    path = folder / os.path.expanduser(line)  # Unlike pathlib's, it lets "~draft.pdf" be.
    return line if parse_arxiv_id(line) and not os.path.exists(path) else path


def _result_names(sources: Sequence[str | Path]) -> list[str]:
    """NAME.json. Inputs that would share a name keep their ending, and then get a number."""
    full = list(map(_file_name, sources))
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


def _file_name(source: str | Path) -> str:
    name = source.name if isinstance(source, Path) else str(parse_arxiv_id(source))
    return name.replace("/", "_").encode(errors="ignore")[:_NAME_BYTES].decode(errors="ignore")
