"""The chair's papers: where their reviewers stand, and what is still open."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from statistics import fmean

from pydantic import Field

from graphmind.core.chair.objections.analysis import NOVEL_POSITION, Flag, analyse_reviews
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.library import Library
from graphmind.core.records.reviews import Decision, Review
from graphmind.core.store import reviews as stored
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.content_id import code_id
from graphmind.core.support.files import to_csv
from graphmind.core.support.record import Record, fingerprint


class Score(Record):
    value: float | None
    is_novel: bool


class PanelSummary(Record):
    """Where the reviewers of one paper stand, and how far the chair has ruled."""

    paper_id: str
    name: str
    example: bool
    scores: tuple[Score, ...]  # Of novelty, one for each review.
    novel: int
    not_novel: int
    disagreement: float | None  # None with fewer than two opinions.
    decisions: tuple[Decision | None, ...]  # One for each objection.
    verdict: str  # GraphMind's.
    inputs: str  # A fingerprint of all that the above were worked out from.
    flagged: dict[Flag, tuple[str, ...]] = Field(default_factory=dict)  # The reviewers.
    library: str | None = None  # The version that the flags were raised with.

    @property
    def open(self) -> int:
        return self.decisions.count(None)

    @property
    def score_list(self) -> str:
        return " · ".join("?" if s.value is None else f"{s.value:g}" for s in self.scores)


def overview(workspace: Workspace) -> list[PanelSummary]:
    """Papers with open objections first, and the most disputed of those first.

    Reading reviews takes a while, so each paper's standing is stored until its inputs change.
    """
    kept, standings, fresh = stored.kept_standings(workspace), [], []
    for paper_id, paper_inputs in stored.standing_inputs(workspace).items():
        if (inputs := fingerprint(paper_inputs, code_id())) in kept:
            standings.append(PanelSummary.model_validate_json(kept[inputs]))
        else:
            reviews = stored.reviews_of(workspace, paper_id)
            fresh.append(_standing(workspace.get(paper_id), reviews, inputs))
    _keep(workspace, fresh)
    return sorted(standings + fresh, key=_urgency)


def with_flags(workspace: Workspace, standings: Iterable[PanelSummary]) -> Iterator[PanelSummary]:
    """Flags need every named work looked up, so they are raised only for the papers asked for."""
    library = Library.default().version()
    for row in standings:
        if row.library != library:
            reviews = stored.reviews_of(workspace, row.paper_id)
            flagged = defaultdict(list)
            for reading in analyse_reviews(workspace.get(row.paper_id), reviews):
                for flag in reading.flags:
                    flagged[flag].append(reading.entry.name)
            row = row.but(flagged=flagged, library=library)
            _keep(workspace, [row])
        yield row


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
            "reviews": len(row.scores),
            "novel": row.novel,
            "not_novel": row.not_novel,
            "novelty_scores": row.score_list,
            "names_no_work": "; ".join(row.flagged.get("no_work", ())),
            "concurrent_or_later_work": "; ".join(row.flagged.get("not_earlier", ())),
            "graphmind_verdict": row.verdict,
            "written_for_the_example": "yes" if row.example else "no",
            "objections": len(row.decisions),
            "open": row.open,
            **{name: row.decisions.count(name) for name in ("upheld", "not_upheld", "ask")},
        }
        for row in rows
    ]
    return to_csv(list(cells[0]) if cells else ["paper"], cells)


def _keep(workspace: Workspace, rows: Sequence[PanelSummary]) -> None:
    if rows:
        stored.keep_standings(
            workspace, [(r.paper_id, r.inputs, r.model_dump_json()) for r in rows]
        )


def _urgency(row: PanelSummary) -> tuple[bool, bool, float, str]:
    return not row.open, row.disagreement is None, -(row.disagreement or 0), row.name


def _standing(dossier: Dossier, reviews: Sequence[Review], inputs: str) -> PanelSummary:
    readings = analyse_reviews(dossier, reviews)
    positions = [reading.position for reading in readings if reading.position is not None]
    objections = [o for reading in readings for o in reading.objections if o.stands]
    novel = sum(position >= NOVEL_POSITION for position in positions)
    return PanelSummary(
        paper_id=dossier.id,
        name=dossier.name,
        example=dossier.example,
        scores=[Score(value=review.novelty, is_novel=review.label == 1) for review in reviews],
        novel=novel,
        not_novel=len(positions) - novel,
        disagreement=disagreement(positions),
        decisions=[objection.decision for objection in objections],
        verdict=dossier.verdict.headline if dossier.verdict else "",
        inputs=inputs,
    )
