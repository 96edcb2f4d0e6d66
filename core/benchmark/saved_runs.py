"""The runs that ship with GraphMind, and the user's own."""

import re
from contextlib import suppress
from pathlib import Path

from graphmind.core.benchmark.runs import Header, PaperPrediction, Run, read_run, write_run
from graphmind.core.support.errors import BadInput
from graphmind.core.support.settings import home

SHIPPED = Path(__file__).parent / "shipped"


def shipped_runs() -> list[Run]:
    return [read_run(path, shipped=True) for path in sorted(SHIPPED.glob("*.jsonl.gz"))]


def own_runs() -> list[Run]:
    """The newest first. A file that is no run does not hide the others."""
    runs = []
    for path in (home() / "runs").glob("*.jsonl"):
        with suppress(BadInput):
            runs.append(read_run(path))
    return sorted(runs, key=lambda run: run.header.started, reverse=True)


def find_run(name: str) -> Run:
    """By its name, or by the path of its file."""
    if Path(name).is_file():
        return read_run(Path(name))
    if run := next((run for run in (*own_runs(), *shipped_runs()) if run.name == name), None):
        return run
    raise BadInput(f"There is no run called “{name}”. `graphmind bench list` shows them all.")


def run_path(header: Header, key: str) -> Path:
    return home() / "runs" / f"{_name(header)}-{key[:8]}.jsonl"


def delete_run(run: Run) -> None:
    if run.shipped:
        raise BadInput(f"{run.name} ships with GraphMind and cannot be deleted.")
    (home() / "runs" / f"{run.name}.jsonl").unlink(missing_ok=True)


def publish(run: Run, folder: Path) -> Path:
    """Write a run in a form that can be shared: no rationale, no quote and no local path."""
    scope = run.header.scope
    header = run.header.but(scope=scope.but(source="", trained_on=Path(scope.trained_on).name))
    rows = [
        PaperPrediction(paper=row.paper, prediction=row.prediction.without_quotes())
        for row in run.rows
    ]
    path = folder / f"{_name(header)}.jsonl.gz"
    write_run(path, header, rows)
    return path


def _name(header: Header) -> str:
    words = re.findall(r"[^\W_]+", f"{header.scope.dataset} {header.setup.title}".casefold())
    return "-".join(words)[:80]
