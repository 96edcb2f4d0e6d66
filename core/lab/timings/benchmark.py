"""Predicting, and the research pages, as a data set grows."""

from collections.abc import Iterator
from pathlib import Path

from graphmind.core.benchmark import datasets, running
from graphmind.core.benchmark.methods.base import Setup
from graphmind.core.benchmark.selection import select
from graphmind.core.lab._dashboard import running_dashboard
from graphmind.core.lab.timings._clock import Clock, Timing
from graphmind.core.support.settings import home

ABSTRACTS, SCORED = 3, 100


def timings(data: Path, scale: int) -> Iterator[Timing]:
    source = data / "benchmark/iclr2026.jsonl.xz"
    papers = datasets.load(source, "dev")[: scale * ABSTRACTS]
    (file := home() / "set.jsonl").write_text("\n".join(p.as_line() for p in papers), "utf-8")
    clock = Clock(f"{len(papers)} abstracts")
    yield clock.command("bench predict", file, "--out", home() / "predictions.jsonl")

    clock = Clock(f"{SCORED * scale} papers")
    selection = select(str(source), "dev", SCORED * scale)
    tasks = running.plan(selection, [Setup(method="basic"), Setup(method="always-novel")])
    yield clock.once("Running two baselines", running.execute, selection, tasks)
    clock = Clock(f"{clock.size}, and the shipped runs")
    yield clock.command("bench report")
    with running_dashboard() as dashboard:
        yield clock.page("Benchmark page", dashboard, "benchmark")
        yield clock.page("Leaderboard page", dashboard, "leaderboard")
