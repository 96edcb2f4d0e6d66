"""The chair's papers: where their reviewers stand, and what is still open."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from statistics import fmean

from pydantic import Field

from graphmind.core.chair.objections.analysis import (
    NOVEL_POSITION,
    Flag,
    ReviewAnalysis,
    analyse_reviews,
)
from graphmind.core.library import Library
from graphmind.core.records.reviews import Decision
from graphmind.core.store import reviews as stored
from graphmind.core.store.summaries import summaries
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.files import to_csv
from graphmind.core.support.record import Record


class ReviewSummary(Record):
    reviewer: str
    novelty: float | None  # A review that is about another paper has no scores here.
    is_novel: bool | None  # None without a score, or while its scale is not known.
    rating: float | None  # The overall score.
    decisions: tuple[Decision | None, ...]  # One for each objection. None is open.


class PanelSummary(Record):
    """Where the reviewers of one paper stand, and how far the chair has ruled."""

    paper_id: str
    name: str
    example: bool
    reviews: tuple[ReviewSummary, ...]  # The dissenters first.
    novel: int
    not_novel: int
    disagreement: float | None  # None with fewer than two opinions.
    verdict: str  # GraphMind's.
    flagged: dict[Flag, tuple[str, ...]] = Field(default_factory=dict)  # The reviewers.

    @property
    def decisions(self) -> tuple[Decision | None, ...]:
        return tuple(decision for review in self.reviews for decision in review.decisions)

    @property
    def open(self) -> int:
        return self.decisions.count(None)

    @property
    def scores(self) -> list[float | None]:
        """Of novelty, the lowest first."""
        return sorted((review.novelty for review in self.reviews), key=lambda score: score or 0)

    @property
    def ratings(self) -> list[float]:
        return sorted(review.rating for review in self.reviews if review.rating is not None)

    @property
    def goes_by_ratings(self) -> bool:
        """Whether its reviews were on a form that has an overall score but none for novelty."""
        return len(self.ratings) > 1 and all(score is None for score in self.scores)


def panel_summaries(workspace: Workspace, paper_ids: Sequence[str]) -> list[PanelSummary]:
    """Where each of these papers stands. Reading its reviews takes a while, so that is kept."""
    kept = summaries(
        workspace, "panel", paper_ids, lambda id_: _summary(workspace, id_).model_dump_json()
    )
    return list(map(PanelSummary.model_validate_json, kept))


def overview(workspace: Workspace) -> list[PanelSummary]:
    """Papers with open objections first, and the most disputed of those first.

    Without novelty scores, the dispute is the gap between a paper's overall scores, as a share of
    the range that all such papers' scores cover.
    """
    rows = panel_summaries(workspace, stored.reviewed_papers(workspace))
    ratings = [rating for row in rows if row.goes_by_ratings for rating in row.ratings]
    span = max(ratings, default=0) - min(ratings, default=0) or 1

    def urgency(row: PanelSummary) -> tuple[bool, bool, float, float, int, str]:
        dispute = row.disagreement
        if row.goes_by_ratings:
            dispute = (row.ratings[-1] - row.ratings[0]) / span
        by_wording = row.disagreement or 0
        return not row.open, dispute is None, -(dispute or 0), -by_wording, -row.open, row.name

    return sorted(rows, key=urgency)


def with_flags(workspace: Workspace, standings: Iterable[PanelSummary]) -> Iterator[PanelSummary]:
    """Flags need every named work looked up, so they are raised only for the papers asked for."""

    def flags(paper_id: str) -> str:
        flagged = defaultdict(list)
        reviews = stored.reviews_of(workspace, paper_id)
        for reading in analyse_reviews(workspace.get(paper_id), reviews):
            for flag in reading.flags:
                flagged[flag].append(reading.entry.name)
        return json.dumps(flagged)

    library = Library.default().version()
    for row in standings:
        kept = summaries(workspace, "flags", [row.paper_id], flags, library)
        yield row.but(flagged=json.loads(kept[0])) if kept else row


def disagreement(positions: Sequence[float]) -> float | None:
    """From 0 to 1, over all pairs: half for being on opposite sides, half for how far apart."""
    gaps = [
        (((one >= NOVEL_POSITION) != (other >= NOVEL_POSITION)) + abs(one - other)) / 2
        for one, other in combinations(positions, 2)
    ]
    return round(fmean(gaps), 3) if gaps else None


def overview_csv(rows: Iterable[PanelSummary]) -> bytes:
    cells = [
        {
            "paper": row.name,
            "disagreement": row.disagreement,
            "reviews": len(row.reviews),
            "novel": row.novel,
            "not_novel": row.not_novel,
            "novelty_scores": " · ".join("?" if s is None else f"{s:g}" for s in row.scores),
            "names_no_work": "; ".join(row.flagged.get("no_work", ())),
            "concurrent_or_later_work": "; ".join(row.flagged.get("not_earlier", ())),
            "graphmind_verdict": row.verdict,
            "written_for_the_example": "yes" if row.example else "no",
            "objections": len(row.decisions),
            "open": row.open,
            **{name: row.decisions.count(name) for name in ("upheld", "not_upheld", "ask")},
            "overall_scores": " · ".join(f"{rating:g}" for rating in row.ratings),
            "answered": row.decisions.count("answered"),
        }
        for row in rows
    ]
    return to_csv(list(cells[0]) if cells else ["paper"], cells)


def _summary(workspace: Workspace, paper_id: str) -> PanelSummary:
    dossier = workspace.get(paper_id)
    readings = analyse_reviews(dossier, stored.reviews_of(workspace, paper_id))
    positions = [reading.position for reading in readings if reading.position is not None]
    novel = sum(position >= NOVEL_POSITION for position in positions)
    return PanelSummary(
        paper_id=dossier.id,
        name=dossier.name,
        example=dossier.example,
        reviews=list(map(_review_summary, readings)),
        novel=novel,
        not_novel=len(positions) - novel,
        disagreement=disagreement(positions),
        verdict=dossier.verdict.headline if dossier.verdict else "",
    )


def _review_summary(reading: ReviewAnalysis) -> ReviewSummary:
    review = reading.review
    standing = [o for o in reading.objections if o.stands]
    return ReviewSummary(
        reviewer=review.reviewer,
        novelty=None if review.misplaced else review.novelty,
        is_novel=None if review.label is None else review.label == 1,
        rating=None if review.misplaced else review.scores.get("overall"),
        decisions=[None if o.is_reworded else o.decision for o in standing],
    )
