"""A comparison as tables, for the page, the terminal and other programs."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from graphmind.core.evaluation import metrics
from graphmind.core.evaluation.comparison import POOLED_KEY, Comparison, Entry, ablation_finding
from graphmind.core.evaluation.metrics import METRIC_NAMES, Estimate
from graphmind.core.evaluation.statistics import YearStatistics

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
        "follows the other reviewers' scores better than one more reviewer does",
        "follows the other reviewers' scores less well than one more reviewer does",
        "cannot be told from one more reviewer in following the other reviewers' scores",
    ),
)


def summary(comparison: Comparison) -> str:
    """Where the first method stands against the trivial baselines, as far as the papers tell."""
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
        return f"{standing} Pooling is for calibration: the venues score on different scales."
    return standing


def numbers_table(comparison: Comparison) -> pd.DataFrame:
    """Each estimate and each end of its interval in a column of its own."""
    rows = []
    for entry in comparison.entries:
        row = {"method": entry.title, "papers": len(entry.rows), "failed": entry.failures}
        for metric, estimate in entry.estimates.items():
            row |= {
                metric: estimate.value,
                f"{metric}_low": estimate.low,
                f"{metric}_high": estimate.high,
            }
        rows.append(row | {"calibration_error": entry.calibration_error})
    return pd.DataFrame(rows).round(4)


def breakdown(comparison: Comparison, entry: Entry, by: str, metric: str) -> pd.DataFrame:
    """By year, venue or area: the entry's score beside that of always answering "novel"."""
    cases = entry.cases.assign(area=pd.Series(comparison.areas))
    small = cases.groupby("area")["label"].transform("size") < SMALLEST_AREA
    cases.loc[small, "area"] = "Smaller areas together"
    return pd.DataFrame(
        {"group": group, "papers": len(part), "novel": part["label"].mean()}
        | asdict(Estimate.of(metrics.bootstrap(part)[metric]))
        | {"trivial": metrics.bootstrap(part.assign(predicted=1, probability=1), 0)[metric][0]}
        for group, part in cases.groupby(by)
    )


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
    return {int(number): table.drop(columns="Table") for number, table in rows.groupby("Table")}


def as_text(comparison: Comparison) -> str:
    scores = _scores_table(comparison).set_index("Method").rename_axis(None)
    halves = (
        scores.loc[:, :"Balanced accuracy"],
        scores.loc[:, "AUROC":],
    )  # For a terminal's width.
    lines = [comparison.title, summary(comparison), *(f"{half.to_string()}\n" for half in halves)]
    metric = comparison.main_metric
    for ablated, whole in comparison.ablations():
        change = ablated.against(whole)[metric]
        finding = ablation_finding(ablated, change)
        lines.append(f"{finding} Without it: {METRIC_NAMES[metric]} {change.text(signed=True)}")
    return "\n".join(lines)


def as_json(comparison: Comparison) -> dict[str, Any]:
    methods = json.loads(numbers_table(comparison).to_json(orient="records"))  # NaN becomes null.
    return {"papers": comparison.title, "methods": methods}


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
