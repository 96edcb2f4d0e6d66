"""A comparison as tables, for the page, the terminal and other programs."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from graphmind.core.benchmark import metrics
from graphmind.core.benchmark.comparison import POOLED_KEY, Comparison, Entry, ablation_finding
from graphmind.core.benchmark.metrics import METRIC_NAMES, Estimate
from graphmind.core.benchmark.statistics import YearStatistics
from graphmind.core.support.text import listing

SMALLEST_AREA = 10  # Papers.
_STANDINGS = (  # A baseline, the metric to compare by, and what to say if ahead, behind or neither.
    (
        "majority",
        "accuracy",
        "is right more often than the majority class",
        "is right less often than the majority class",
        "cannot be told from the majority class by accuracy",
    ),
    (
        "reviewer",
        "spearman_others",
        "ranks them better than one more reviewer does",
        "ranks them worse than one more reviewer does",
        "ranks them neither clearly better nor worse than one more reviewer does",
    ),
)


class Group(NamedTuple):
    name: str
    papers: int
    score: Estimate
    always_novel: float


def summary(comparison: Comparison) -> str:
    """A sentence on whether the first method beats the trivial baselines."""
    first, *others = comparison.entries
    trivial = {entry.setup.method: entry for entry in others if not entry.runs}
    findings = []
    for method, metric, ahead, behind, unclear in _STANDINGS:
        if method in trivial and not math.isnan(
            (lead := first.against(trivial[method])[metric]).value
        ):
            findings.append(
                (ahead if lead.value > 0 else behind) if lead.excludes_zero else unclear
            )
    standing = f"On these papers, {first.title} {', and '.join(findings)}." if findings else ""
    if comparison.key == POOLED_KEY:
        return f"{standing} Pooling venues inflates Spearman and AUROC: use it for calibration."
    return standing


def engine_note(comparison: Comparison) -> str:
    """Which commits made the shipped results, and which results had other weights than today's."""
    notes = []
    if commits := commits_of(comparison):
        noun = "commit" if len(commits) == 1 else "commits"
        notes.append(f"The shipped results were made at {noun} {listing(commits)}.")
    if older := [entry.title for entry in comparison.methods if entry.outdated]:
        notes.append(f"Made with earlier weights, and not with today's: {listing(older)}.")
    return " ".join(notes)


def commits_of(comparison: Comparison) -> list[str]:
    return sorted({run.header.commit for run in comparison.runs} - {""})


def numbers(entry: Entry) -> dict[str, object]:
    """Each estimate and each end of its interval, with None for what is not defined."""
    values = {"calibration_error": entry.calibration_error}
    for metric, score in entry.estimates.items():
        values |= {metric: score.value, f"{metric}_low": score.low, f"{metric}_high": score.high}
    defined = {k: None if v is None or math.isnan(v) else round(v, 4) for k, v in values.items()}
    return {"method": entry.title, "papers": len(entry.rows), "failed": entry.failures, **defined}


def breakdown(comparison: Comparison, entry: Entry, by: str, metric: str) -> list[Group]:
    """By year or venue in their order, or by area with the largest first."""
    cases = entry.cases.assign(area=pd.Series(comparison.areas))
    small = cases.groupby("area")["label"].transform("size") < SMALLEST_AREA
    cases.loc[small, "area"] = "Smaller areas together"
    groups = [
        Group(
            name=str(name),
            papers=len(part),
            score=Estimate.of(metrics.bootstrap(part)[metric]),
            always_novel=metrics.bootstrap(part.assign(predicted=1, probability=1), 0)[metric][0],
        )
        for name, part in cases.groupby(by)
    ]
    return sorted(groups, key=lambda group: -group.papers) if by == "area" else groups


def statistics_table(statistics: Sequence[YearStatistics]) -> pd.DataFrame:
    def written(value: float | None, form: str) -> str:
        return "–" if value is None else format(value, form)

    return pd.DataFrame(
        {
            "Year": row.year,
            "Papers": f"{row.papers:,}",
            "Share": f"{row.share:.1%}",
            "Accepted": written(row.accepted, ".1%"),
            "Novel": written(row.novel, ".1%"),
            "Correlation": written(row.correlation, ".3f"),
        }
        for row in statistics
    )


def reported_tables() -> dict[int, pd.DataFrame]:
    """The figures of the GraphMind paper, by the number of their table."""
    rows = pd.read_csv(Path(__file__).with_name("reported.csv"), dtype=str)
    return {
        int(str(number)): table.drop(columns="Table") for number, table in rows.groupby("Table")
    }


def as_text(comparison: Comparison) -> str:
    scores = _scores_table(comparison).set_index("Method").rename_axis(None)
    # Two tables, to fit a terminal's width.
    halves = scores.loc[:, :"Balanced accuracy"], scores.loc[:, "AUROC":]
    notes = filter(None, [summary(comparison), engine_note(comparison)])
    lines = [comparison.title, *notes, *(f"{half.to_string()}\n" for half in halves)]
    metric = comparison.main_metric
    for ablated, whole in comparison.ablations():
        change = ablated.against(whole)[metric]
        finding = ablation_finding(ablated, change)
        lines.append(f"{finding} Without it: {METRIC_NAMES[metric]} {change.text(signed=True)}")
    return "\n".join(lines)


def as_json(comparison: Comparison) -> dict[str, object]:
    methods = list(map(numbers, comparison.entries))
    return {"papers": comparison.title, "commits": commits_of(comparison), "methods": methods}


def _scores_table(comparison: Comparison) -> pd.DataFrame:
    rows = []
    for entry in comparison.entries:
        scores = {name: entry.estimates[metric].text() for metric, name in METRIC_NAMES.items()}
        error = entry.calibration_error
        rows.append(
            {"Method": entry.title, **scores}
            | {"Calibration error": "–" if error is None else f"{error:.3f}"}
            | {"Papers": len(entry.rows), "Failed": entry.failures}
        )
    return pd.DataFrame(rows)
