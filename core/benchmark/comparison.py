"""Runs on the same papers, side by side with the trivial baselines."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import pandas as pd

from graphmind.core.benchmark import metrics
from graphmind.core.benchmark.conditions import weights_id
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.methods import simple
from graphmind.core.benchmark.methods.base import (
    ABLATIONS,
    METHOD_NAMES,
    Prediction,
    Setup,
    Subject,
)
from graphmind.core.benchmark.metrics import Estimate
from graphmind.core.benchmark.runs import PaperPrediction, Run, Scope
from graphmind.core.benchmark.statistics import YearStatistics, by_year
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import count

TRIVIAL = ("always-novel", "majority", "reviewer")
POOLED_KEY = "pooled"
_REVIEWER = Setup(method="reviewer")


@dataclass(frozen=True, eq=False)
class Entry:
    """One line of the results. Only papers with a label are in it."""

    title: str
    setup: Setup
    rows: Sequence[PaperPrediction]
    runs: Sequence[Run] = ()  # None for a trivial baseline, and several where sets are pooled.

    @cached_property
    def cases(self) -> pd.DataFrame:
        cases = pd.DataFrame(map(_case, self.rows)).set_index("id").sort_index()
        if self.setup == _REVIEWER:
            cases["panel"] = None  # A reviewer's score is part of that mean.
        return cases

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        return {metric: Estimate.of(samples) for metric, samples in self._samples.items()}

    def against(self, other: "Entry") -> dict[str, Estimate]:
        """This entry's scores less the other's, paired on the papers that both have."""
        ours, theirs = self._samples, other._samples
        if not self.cases.index.equals(other.cases.index):
            shared = self.cases.index.intersection(other.cases.index)
            ours, theirs = (metrics.bootstrap(entry.cases.loc[shared]) for entry in (self, other))
        return {metric: Estimate.of(ours[metric] - theirs[metric]) for metric in ours}

    @property
    def outdated(self) -> bool:
        """Whether it ran with other weights than today's engine has."""
        return any(r.header.conditions.get("Weights") != weights_id(self.setup) for r in self.runs)

    @property
    def failures(self) -> int:
        return int(self.cases["failed"].sum())

    @property
    def calibration_error(self) -> float | None:
        """Of the answers that were given. A reviewer's score is no probability."""
        answered = self.cases[~self.cases["failed"]]
        if answered.empty or self.setup == _REVIEWER:
            return None
        return metrics.calibration_error(answered)

    @cached_property
    def _samples(self) -> dict[str, metrics.Numbers]:
        return metrics.bootstrap(self.cases)


@dataclass(frozen=True, eq=False)
class Comparison:
    key: str
    title: str
    runs: Sequence[Run]

    @cached_property
    def entries(self) -> list[Entry]:
        """The methods in a fixed order, then the trivial baselines."""
        return [*self.methods, *self._trivial()]

    @cached_property
    def methods(self) -> list[Entry]:
        order = {method: place for place, method in enumerate(METHOD_NAMES)}
        runs = [
            r for r in self.runs if r.header.setup.imported or r.header.setup.method not in TRIVIAL
        ]
        runs.sort(key=lambda r: order.get(r.header.setup.method, len(order)))
        by_title: dict[str, list[Run]] = {}
        for run in runs:
            by_title.setdefault(self._title_of(run), []).append(run)
        return [
            Entry(title, same[0].header.setup, _labelled(same), same)
            for title, same in by_title.items()
        ]

    @cached_property
    def papers(self) -> list[ScoredPaper]:
        return [row.paper for row in _labelled(self._one_run_a_set)]

    @cached_property
    def areas(self) -> dict[str, str]:
        """By paper: the area that its authors chose, else the one in its graph."""
        rows = _labelled(self.runs)
        inferred = {row.paper.id: row.prediction.area for row in rows if row.prediction.area}
        return {p.id: p.primary_area or inferred.get(p.id, "Unknown") for p in self.papers}

    @cached_property
    def datasets(self) -> dict[str, str]:
        """By paper: the name of its set."""
        return {r.paper.id: run.header.scope.dataset for run in self.runs[::-1] for r in run.rows}

    @property
    def statistics(self) -> tuple[YearStatistics, ...]:
        first, *others = self._one_run_a_set
        return by_year(self.papers) if others else first.header.scope.statistics

    @property
    def main_metric(self) -> str:
        return "spearman" if any(paper.scores for paper in self.papers) else "auroc"

    def ablations(self) -> list[tuple[Entry, Entry]]:
        """Each ablation, with the whole method that ran under the same conditions."""
        whole = {_conditions_key(e): e for e in self.methods if e.setup.method == "graphmind"}
        parts = (entry for entry in self.methods if entry.setup.method in ABLATIONS)
        return [
            (entry, whole[_conditions_key(entry)])
            for entry in parts
            if _conditions_key(entry) in whole
        ]

    def scope_of(self, paper_id: str) -> Scope:
        """The scope of a run on this paper. The user's own comes first: it names the set's file."""
        runs = sorted(self.runs, key=lambda run: run.shipped)
        return next(r.header.scope for r in runs if any(row.paper.id == paper_id for row in r.rows))

    @cached_property
    def _one_run_a_set(self) -> list[Run]:
        """A run for each set. One with a train split is preferred, for its majority class."""
        ordered = sorted(self.runs, key=lambda run: run.header.scope.training_share is not None)
        return list({run.header.scope.key: run for run in ordered}.values())

    def _title_of(self, run: Run) -> str:
        setup, key = run.header.setup, run.header.scope.key
        alike = sum(
            r.header.setup.title == setup.title and r.header.scope.key == key for r in self.runs
        )
        return setup.title if run.shipped or alike == 1 else f"{setup.title}, run {run.name[-8:]}"

    def _trivial(self) -> list[Entry]:
        rows: dict[str, list[PaperPrediction]] = {method: [] for method in TRIVIAL}
        for run in self._one_run_a_set:
            papers, share = [row.paper for row in run.labelled], run.header.scope.training_share
            majority = Prediction.from_probability(
                simple.novel_share(papers) if share is None else share
            )
            for paper in papers:
                rows["always-novel"].append(
                    PaperPrediction(paper=paper, prediction=Prediction.from_probability(1))
                )
                rows["majority"].append(PaperPrediction(paper=paper, prediction=majority))
                if simple.extra_reviewer(paper) is not None:
                    opinion = simple.one_more_reviewer(Subject(paper))
                    rows["reviewer"].append(PaperPrediction(paper=paper, prediction=opinion))
        setups = (Setup(method=method) for method in TRIVIAL if rows[method])
        return [Entry(setup.title, setup, rows[setup.method]) for setup in setups]


def comparisons(runs: Iterable[Run]) -> list[Comparison]:
    """One for each set of papers with a finished run, the latest shipped set first, and a pool."""
    groups = _by_papers([run for run in runs if run.finished and run.labelled])
    titles = Counter(group[0].header.scope.title for group in groups.values())
    found = [Comparison(key, _title(key, group, titles), group) for key, group in groups.items()]
    found.sort(key=lambda c: -(c.papers[0].year or 0) if c.runs[0].shipped else 1)
    pool = pooled([run for group in groups.values() for run in group if run.shipped])
    return [*found, pool] if pool else found


def pooled(runs: Sequence[Run]) -> Comparison | None:
    """The methods that ran on every one of several sets."""
    sizes = {run.header.scope.key: run.header.scope.size for run in runs}
    setups = [run.header.setup for run in runs]
    common = [run for run in runs if setups.count(run.header.setup) == len(sizes)]
    title = f"All shipped test sets · {count(sum(sizes.values()), 'paper')}"
    return Comparison(POOLED_KEY, title, common) if len(sizes) > 1 and common else None


def ablation_finding(ablated: Entry, change: Estimate) -> str:
    """What the change in score shows about the part that was taken away."""
    part = ABLATIONS[ablated.setup.method]
    if change.excludes_zero:
        return f"{part} {'helps' if change.value < 0 else 'does harm'} ({ablated.setup.backend})."
    return f"{part} makes no measurable difference ({ablated.setup.backend})."


def _by_papers(runs: Sequence[Run]) -> dict[str, list[Run]]:
    """A scope's key covers ids and labels, which two unrelated sets may share. Titles part them."""
    groups: dict[str, list[Run]] = {}
    for run in runs:
        key = run.header.scope.key
        first = min((r for r in runs if r.header.scope.key == key), key=lambda r: r.header.started)
        if run.titles != first.titles:
            key = fingerprint(key, sorted(run.titles))
        groups.setdefault(key, []).append(run)
    return groups


def _title(key: str, runs: Sequence[Run], titles: Counter[str]) -> str:
    """Two versions of a set have one name, so each is known by its first run."""
    scope, first = runs[0].header.scope, min(run.header.started for run in runs).astimezone()
    if titles[scope.title] == 1 or runs[0].shipped:
        return scope.title
    return f"{scope.title} · of {first:%d %b %H:%M} ({key[:4]})"


def _labelled(runs: Iterable[Run]) -> list[PaperPrediction]:
    return [row for run in runs for row in run.labelled]


def _conditions_key(entry: Entry) -> str:
    return fingerprint(entry.setup.backend, entry.runs[0].shipped, entry.runs[0].header.conditions)


def _case(row: PaperPrediction) -> dict[str, object]:
    """A failure counts as the wrong label, with a probability of one half."""
    paper, prediction = row.paper, row.prediction
    scores, label, extra = paper.scores, paper.label, simple.extra_reviewer(paper)
    failed = prediction.label is None
    return {
        "id": paper.id,
        "year": str(paper.year or "Unknown"),
        "venue": paper.venue or "Unknown",
        "label": label,
        "predicted": int(not label) if failed else prediction.label,
        "probability": 0.5 if failed else prediction.probability,
        "failed": failed,
        "panel": paper.panel_score,
        "others": None if extra is None else fmean(scores[:extra] + scores[extra + 1 :]),
    }
