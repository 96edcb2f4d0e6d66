"""Baselines, data sets, reports and treatment, on model-labelled PDFs that were not fitted to."""

import json
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from graphmind.core.experiments import read_experiments
from graphmind.core.experiments.treatment import treatments
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._experiments import (
    Labelled,
    by_reference,
    score_names,
    score_treatments,
)
from graphmind.core.reading import read_path
from graphmind.core.records.experiments import TOPICS, Kind

SPLIT_SEED = 23
_NAMES: dict[Kind, tuple[str, float | None, float | None]] = {  # A title, a baseline and a target.
    "baselines": ("Baselines", 0.47, 0.8),
    "datasets": ("Data sets", 0.35, 0.8),
    "metrics": ("Metrics", None, None),
    "backbones": ("Backbones", None, None),
}


def measure(data: Path) -> list[Figure]:
    rows = json.loads((data / "gold" / "experiments-model-labelled.json").read_text("utf-8"))
    random.Random(SPLIT_SEED).shuffle(rows)
    halves = {"dev": rows[:10], "test": rows[10:]}
    return [
        figure
        for split, half in halves.items()
        for figure in figures(split, [_labelled(data, row) for row in half])
    ]


def figures(split: str, papers: Sequence[Labelled]) -> Iterator[Figure]:
    start = time.process_time()
    read = [(p, read_experiments(p.paper), treatments(p.paper, {})) for p in papers]
    seconds = (time.process_time() - start) / len(papers)

    def share(name: str, part: int, whole: int, **goals: float | None) -> Figure:
        note = f"{part} of {whole}"
        return Figure(name=f"{name}, {split}", value=part / max(whole, 1), note=note, **goals)

    for kind, (title, baseline, target) in _NAMES.items():
        n = sum((score_names(e.entries(kind), p.names[kind]) for p, e, _ in read), Counter[str]())
        yield share(f"{title} found", n["found"], n["wanted"], baseline=baseline, target=target)
        yield share(f"{title} given that are right", n["right"], n["given"], target=target)
    for topic in TOPICS:
        right = sum(
            bool(getattr(e.reports, topic)) == (topic in (p.reports or ())) for p, e, _ in read
        )
        yield share(f"{topic.capitalize()} right", right, len(papers), target=0.85)
    n = sum((score_treatments(given, p.treatments) for p, _, given in read), Counter[str]())
    yield share("Treatment right", n["right"], n["works"], target=0.88)
    yield share("Baselines that read compared", n["compared"], n["baselines"], target=0.9)
    yield share("Baselines that read discussed or mentioned", n["denied"], n["baselines"])
    yield Figure(name=f"CPU seconds a paper, {split}", value=seconds)


def _labelled(data: Path, row: dict[str, Any]) -> Labelled:
    paper = read_path(data / row["source"]["file"])
    return Labelled(
        paper=paper,
        names={kind: row[kind] for kind in _NAMES},
        reports=[topic for topic in TOPICS if row["reports"][topic]],
        treatments=by_reference(paper, {work["title"]: work["treatment"] for work in row["cited"]}),
    )
