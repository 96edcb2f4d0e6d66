"""Baselines, data sets, reports and treatment, on model-labelled PDFs that were not fitted to."""

import json
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from graphmind.core.experiments import read_experiments
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._citations import (
    Treated,
    titled,
    treated_submissions,
    treatment_figures,
)
from graphmind.core.lab.measure._experiments import Labelled, score_names
from graphmind.core.lab.measure._grades import HELD_OUT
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
    found: list[Figure] = []
    for split, half in halves.items():
        papers = [_labelled(data, row) for row in half]
        found += figures(split, papers)
        found += treatment_figures(split, list(map(_treated, half, papers)))
    return [*found, *treatment_figures("submissions", list(treated_submissions(data, [HELD_OUT])))]


def figures(split: str, papers: Sequence[Labelled]) -> Iterator[Figure]:
    start = time.process_time()
    read = [(p, read_experiments(p.paper)) for p in papers]
    seconds = (time.process_time() - start) / len(papers)

    def share(name: str, part: int, whole: int, **goals: float | None) -> Figure:
        note = f"{part} of {whole}"
        return Figure(name=f"{name}, {split}", value=part / max(whole, 1), note=note, **goals)

    for kind, (title, baseline, target) in _NAMES.items():
        n = sum((score_names(e.entries(kind), p.names[kind]) for p, e in read), Counter[str]())
        yield share(f"{title} found", n["found"], n["wanted"], baseline=baseline, target=target)
        yield share(f"{title} given that are right", n["right"], n["given"], target=target)
    for topic in TOPICS:
        right = sum(
            bool(getattr(e.reports, topic)) == (topic in (p.reports or ())) for p, e in read
        )
        yield share(f"{topic.capitalize()} right", right, len(papers), target=0.85)
    yield Figure(name=f"CPU seconds a paper, {split}", value=seconds)


def _labelled(data: Path, row: dict[str, Any]) -> Labelled:
    paper = read_path(data / row["source"]["file"])
    return Labelled(
        paper=paper,
        names={kind: row[kind] for kind in _NAMES},
        reports=[topic for topic in TOPICS if row["reports"][topic]],
    )


def _treated(row: dict[str, Any], labelled: Labelled) -> Treated:
    cited = ((titled(labelled.paper, work["title"]), work["treatment"]) for work in row["cited"])
    return Treated(labelled.paper, {entry.id: treatment for entry, treatment in cited if entry})
