"""Predictions as a plain file: written for others, and imported from other systems."""

import datetime as dt
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from graphmind.core.benchmark.datasets import write_lines
from graphmind.core.benchmark.importing import is_json_lines, number, read_csv, yes_or_no
from graphmind.core.benchmark.methods.base import Prediction, Setup
from graphmind.core.benchmark.runs import Header, PaperPrediction, Run, outline, read_run, write_run
from graphmind.core.benchmark.saved_runs import run_path
from graphmind.core.benchmark.selection import Selection
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import shorten

_MISSING = Prediction(error="The imported file has no prediction for this paper.")


def write_predictions(path: Path, run: Run, selection: Selection) -> None:
    """In the order of the papers. A failure has an `error`, and null for the other two."""
    predictions = {row.paper.id: row.prediction for row in run.rows}
    write_lines(path, (_line(paper.id, predictions[paper.id]) for paper in selection.papers))


def import_predictions(path: Path, system: str, selection: Selection) -> Run:
    """A paper without a prediction is a failure. Importing under the same name replaces a run."""
    if not system.strip():
        raise BadInput("Give the system a name.")
    predictions, scope = _read(path), selection.scope
    if not any(paper.id in predictions for paper in selection.papers):
        raise BadInput(f"No id in {path.name} belongs to a paper of {scope.title}.")
    setup = Setup(method=shorten(system, 60), engine="imported")
    now = dt.datetime.now(dt.UTC)
    header = Header(setup=setup, scope=scope, conditions={"File": path.name}, started=now)
    rows = [
        PaperPrediction(paper=outline(p), prediction=predictions.get(p.id, _MISSING))
        for p in selection.papers
    ]
    write_run(saved := run_path(header, fingerprint(setup, scope.key)), header, rows)
    return read_run(saved)


def _line(paper_id: str, prediction: Prediction) -> str:
    fields = {"label", "probability", "error"} if prediction.error else {"label", "probability"}
    return json.dumps({"id": paper_id, **prediction.model_dump(include=fields)})


def _read(path: Path) -> dict[str, Prediction]:
    rows = read_jsonl(path) if is_json_lines(path) else read_csv(path, "id", "label|probability")
    predictions: dict[str, Prediction] = {}
    for place, row in enumerate(rows, start=1):
        try:
            prediction = _prediction(row)
            if predictions.setdefault(str(row["id"]), prediction) != prediction:
                raise ValueError(f"there is already another for {row['id']}")
        except ValueError as error:
            raise BadInput(f"{path.name}, prediction {place}: {error}.") from None
    return predictions


def _prediction(row: Mapping[str, Any]) -> Prediction:
    if row.get("id") in (None, ""):
        raise ValueError("it needs the id of a paper")
    label, probability = yes_or_no(row.get("label")), number(row.get("probability"))
    if probability is None:
        if label is None:
            return _MISSING.but(error=str(row.get("error") or _MISSING.error))
        probability = float(label)
    if not 0 <= probability <= 1:
        raise ValueError(f"the probability {probability:g} is not from 0 to 1")
    return Prediction(
        label=int(probability >= 0.5 if label is None else label),
        probability=probability,
        rationale=str(row.get("rationale") or ""),
    )
