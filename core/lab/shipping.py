"""Making the results that ship with GraphMind again."""

import subprocess
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from graphmind.core.benchmark import launching, running, saved_runs
from graphmind.core.benchmark.conditions import nothing_to_search
from graphmind.core.benchmark.evidence import rankings
from graphmind.core.benchmark.methods.base import ABLATIONS, Setup
from graphmind.core.benchmark.selection import select
from graphmind.core.benchmark.tournament import boards, cases, published
from graphmind.core.benchmark.tournament.proxy import ProxyJudge
from graphmind.core.lab import evidence
from graphmind.core.library import Library
from graphmind.core.support.errors import BadInput

METHODS = ("graphmind", "basic", "scimon", "tfidf")
TOURNAMENT_SET = "neurips2025-reviewed"


class Plan(NamedTuple):
    dataset: str
    methods: tuple[str, ...] = METHODS
    sample: int | None = None
    train: str = ""  # For a set that has no train split.


PLANS = (
    Plan("iclr2026", sample=1000),
    Plan("iclr2024", sample=400),
    Plan("iclr2022", (*METHODS, *ABLATIONS)),
    Plan("neurips2025-reviewed", (*METHODS, *ABLATIONS)),
    Plan("peerread-iclr2017", train="iclr2022"),
)
PARTS = (*METHODS, *ABLATIONS, "tournament", "evidence")


def remake(data: Path, parts: Collection[str]) -> Iterator[Path]:
    """Each file as it is written. Work that was interrupted resumes."""
    if problem := nothing_to_search([Setup(method="graphmind")]):
        raise BadInput(problem)
    commit = current_commit(Path(__file__).parents[1])
    for plan in PLANS:
        if setups := [Setup(method=method) for method in plan.methods if method in parts]:
            train = plan.train and _file(data, plan.train)
            selection = select(_file(data, plan.dataset), "test", plan.sample, train)
            for run in running.execute(selection, running.plan(selection, setups)):
                named = replace(run, header=run.header.but(commit=commit))
                yield saved_runs.publish(named, saved_runs.SHIPPED)
    if "tournament" in parts:
        yield _tournament(data, commit)
    if "evidence" in parts:
        evidence.run(data, Library.default(), commit).save(rankings.SHIPPED)
        yield rankings.SHIPPED


def current_commit(folder: Path) -> str:
    """The commit that the folder is at. Only shipped results may differ from it."""

    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", "-C", folder, *arguments], text=True).strip()

    try:
        commit = git("rev-parse", "--short", "HEAD")
        changed = git("status", "--porcelain", "--", ".", ":!*/shipped/*", ":!*/shipped.*")
    except (OSError, subprocess.CalledProcessError):
        raise BadInput("Shipped results name their commit, so this needs a git checkout.") from None
    if changed:
        raise BadInput(f"Shipped results name their commit. Commit these first:\n{changed}")
    return commit


def _tournament(data: Path, commit: str) -> Path:
    setups = [Setup(method=method) for method in cases.METHODS]
    for split in ("dev", "test"):
        selection = select(_file(data, TOURNAMENT_SET), split)
        runs = running.execute(selection, running.plan(selection, setups))
        field = cases.data_set_cases(selection.papers, runs, None)
        board = launching.hold_tournament(TOURNAMENT_SET, ProxyJudge(), field, lambda _: None)
    published.ship(boards.matches_on(board), commit)
    return published.SHIPPED


def _file(data: Path, name: str) -> str:
    return str(data / "benchmark" / f"{name}.jsonl.xz")
