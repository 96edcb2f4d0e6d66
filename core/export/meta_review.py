"""A chair's rulings, as Markdown notes for the meta-review and as CSV."""

from collections.abc import Iterator, Sequence

from graphmind.core.chair.objections.analysis import FLAG_NAMES
from graphmind.core.chair.objections.evidence import ObjectionRow, WorkEvidence
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.export.escaping import escape
from graphmind.core.records.neighbours import TREATMENT_NAMES
from graphmind.core.records.reviews import DECISION_NAMES, Decision, Review
from graphmind.core.support.files import to_csv
from graphmind.core.support.text import inert, shorten
from graphmind.core.works.dates import when

COLUMNS = (
    *("paper", "reviewer", "novelty", "objection", "in_the_review", "claim", "works", "flag"),
    *("authors_reply", "ruling", "note"),
)
QUOTED = 600  # Characters.
_SECTIONS: dict[Decision | None, str] = {
    "upheld": "Upheld",
    "not_upheld": "Not upheld",
    "ask": "To ask",
    None: "Still open",
}

Ruled = tuple[Dossier, Sequence[Review], Sequence[ObjectionRow]]


def to_notes(papers: Sequence[Ruled]) -> bytes:
    return inert("\n\n".join(block for paper in papers for block in _notes(*paper)) + "\n").encode()


def to_table(papers: Sequence[Ruled]) -> bytes:
    return to_csv(COLUMNS, (_cells(dossier, row) for dossier, _, rows in papers for row in rows))


def _notes(
    dossier: Dossier, reviews: Sequence[Review], rows: Sequence[ObjectionRow]
) -> Iterator[str]:
    yield f"# Novelty objections: {escape(dossier.name)}"
    yield f"Novelty scores: {escape(', '.join(map(_score, reviews)))}."
    shown = [row for row in rows if row.objection.decision in _SECTIONS]
    if not shown:
        yield "No objection to the novelty was found in the reviews."
    for decision, heading in _SECTIONS.items():
        if ruled := [row for row in shown if row.objection.decision == decision]:
            yield f"## {heading}"
            for row in ruled:
                yield from _objection(row)


def _objection(row: ObjectionRow) -> Iterator[str]:
    gone = "" if row.objection.remarks else " (no longer in the review)"
    yield f"### {escape(row.review.reviewer)}{gone}"
    yield f"> {escape(shorten(row.objection.text, QUOTED))}"
    citations = row.works[0].citations if row.works else ()
    facts = [
        ("Chair's note", row.objection.note),
        ("Closest claim", _claim(row)),
        *(("Work named", _work(evidence)) for evidence in row.works),
        ("The paper says", _quoted(citations[0].sentence) if citations else ""),
        ("Flag", FLAG_NAMES[row.flag] if row.flag else ""),
        ("Authors' reply", _quoted(row.answer[0]) if row.answer else ""),
    ]
    if lines := [f"- **{name}:** {escape(text)}" for name, text in facts if text]:
        yield "\n".join(lines)


def _cells(dossier: Dossier, row: ObjectionRow) -> dict[str, object]:
    decision = row.objection.decision
    return {
        "paper": dossier.name,
        "reviewer": row.review.reviewer,
        "novelty": row.review.novelty,
        "objection": row.objection.text,
        "in_the_review": "yes" if row.objection.remarks else "no longer",
        "claim": _claim(row),
        "works": "\n".join(map(_work, row.works)),
        "flag": FLAG_NAMES[row.flag] if row.flag else "",
        "authors_reply": row.answer[0] if row.answer else "",
        "ruling": DECISION_NAMES[decision] if decision else "Open",
        "note": row.objection.note,
    }


def _claim(row: ObjectionRow) -> str:
    return row.claim.statement if row.claim and row.attacks_claim else ""


def _quoted(text: str) -> str:
    return f"“{shorten(text, QUOTED)}”"


def _score(review: Review) -> str:
    if review.novelty is None:
        return f"none ({review.reviewer})"
    was = "" if review.earlier_novelty is None else f", was {review.earlier_novelty:g}"
    return f"{review.novelty:g} of {review.scale.high} ({review.reviewer}{was})"


def _work(evidence: WorkEvidence) -> str:
    named, treatment = evidence.named, evidence.candidate.treatment
    facts = [when(named.work), named.when_name.lower()] if named.is_dated else []
    if not named.found:
        facts.append("not in the references or the library")
    elif treatment:
        facts.append(TREATMENT_NAMES[treatment].lower())
    return f"{named.work.title} ({'; '.join(facts)})"
