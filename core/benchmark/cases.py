"""Filtering and exporting single predictions, and adding a case's paper to the workspace."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.runs import PaperPrediction
from graphmind.core.dossier.choices import Choices
from graphmind.core.records import reviews
from graphmind.core.store.reviews import add_reviews
from graphmind.core.store.workspace import Workspace, new_dossier
from graphmind.core.support.files import to_csv
from graphmind.core.support.record import Record
from graphmind.core.support.settings import load_settings
from graphmind.core.workflows.setup import default_policy

Outcome = Literal["both_novel", "missed", "overrated", "both_not_novel", "failed"]
OUTCOME_NAMES: dict[Outcome, str] = {
    "both_novel": "Both say novel",
    "missed": "Novelty missed",
    "overrated": "Wrongly called novel",
    "both_not_novel": "Both say not novel",
    "failed": "No answer",
}
# The confusion matrix, by the reviewer's label and then the method's.
CELLS: dict[tuple[int | None, int | None], Outcome] = {
    (1, 1): "both_novel",
    (1, 0): "missed",
    (0, 1): "overrated",
    (0, 0): "both_not_novel",
}
ERRORS: tuple[Outcome, ...] = ("missed", "overrated", "failed")
_FORUM_ID = re.compile(r"[\w-]{8,16}")
_OPENREVIEW_VENUES = ("iclr", "neurips", "icml", "tmlr", "colm")


class Filter(Record):
    outcomes: tuple[Outcome, ...] = ERRORS
    confidence: tuple[float, float] = (0.5, 1.0)
    reviewers_split: bool | None = None

    def apply(self, rows: Sequence[PaperPrediction]) -> list[PaperPrediction]:
        """The most confident first."""
        low, high = self.confidence
        kept = (
            row
            for row in rows
            if outcome(row) in self.outcomes
            and low <= confidence(row) <= high
            and self.reviewers_split in (None, row.paper.reviewers_split)
        )
        return sorted(kept, key=confidence, reverse=True)


def outcome(row: PaperPrediction) -> Outcome:
    return CELLS.get((row.paper.label, row.prediction.label), "failed")


def confidence(row: PaperPrediction) -> float:
    """One half at the method's threshold, rising evenly to 1 at certainty of its label."""
    given = row.prediction
    if given.probability is None:
        return 0.5
    way = (given.probability - given.threshold) / ((given.label or 0) - given.threshold)
    return round(0.5 + 0.5 * max(way, 0), 5)


def forum_link(paper: ScoredPaper) -> str | None:
    if paper.venue.casefold().startswith(_OPENREVIEW_VENUES) and _FORUM_ID.fullmatch(paper.id):
        return f"https://openreview.net/forum?id={paper.id}"
    return None


def export_cases(method: str, rows: Sequence[PaperPrediction], causes: Mapping[str, str]) -> bytes:
    records = [_record(method, row, causes.get(row.paper.id, "")) for row in rows]
    return to_csv(list(records[0]) if records else [], records)


def add_to_workspace(paper: ScoredPaper) -> str:
    """With its submission date, and any reviews that have text. Returns its id there."""
    content = (paper.text or f"# {paper.title}\n\n## Abstract\n\n{paper.abstract}\n").encode()
    choices = Choices(policy=default_policy(load_settings()).but(date=paper.submitted))
    dossier = new_dossier(content, "benchmark.md", choices=choices, as_read=paper.paper())
    Workspace().add(dossier, content)
    written = [
        reviews.Review(text=r.text, scores=r.model_dump(exclude={"text"}, exclude_none=True))
        for r in paper.reviews
        if r.text
    ]
    add_reviews(Workspace(), dossier.id, written)
    return dossier.id


def _record(method: str, row: PaperPrediction, cause: str) -> dict[str, object]:
    paper, prediction = row.paper, row.prediction
    return {
        "id": paper.id,
        "title": paper.title,
        "link": forum_link(paper),
        "method": method,
        "outcome": OUTCOME_NAMES[outcome(row)],
        "cause": cause,
        "reviewer_label": paper.label,
        "reviewer_scores": "; ".join(f"{score:g}" for score in paper.scores),
        "reviewers_split": paper.reviewers_split,
        "label": prediction.label,
        "probability": prediction.probability,
        "threshold": None if prediction.label is None else prediction.threshold,
        "factors": "; ".join(f"{f.description} ({f.effect:+.2f})" for f in prediction.factors),
        "closest_work": "; ".join(work.title for work in prediction.closest),
        "rationale": prediction.rationale,
        "error": prediction.error,
    }
