"""A chair's rulings, as Markdown notes for the meta-review and as CSV.

The notes hold only the reviewers' words and the chair's. The table adds what GraphMind found.
"""

from collections.abc import Iterator, Sequence

from graphmind.core.chair.objections.analysis import FLAG_NAMES
from graphmind.core.chair.objections.evidence import Row
from graphmind.core.chair.objections.kinds import KIND_NAMES
from graphmind.core.chair.objections.named_works import NamedWork
from graphmind.core.chair.objections.points import Point
from graphmind.core.chair.objections.voices import Voice
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.export.escaping import escape
from graphmind.core.records.neighbours import TREATMENT_NAMES
from graphmind.core.records.reviews import DECISION_NAMES, Decision, Review
from graphmind.core.support.files import to_csv
from graphmind.core.support.text import inert, listing, shorten
from graphmind.core.works.dates import when

COLUMNS = (
    *("paper", "reviewer", "novelty", "objection", "in_the_review", "claim", "works", "flag"),
    *("authors_reply", "ruling", "note", "kind", "point", "in_the_paper", "earlier_ruling"),
)
QUOTED = 500  # Characters.
_SETTLED: tuple[Decision, ...] = ("upheld", "answered", "not_upheld")

Ruled = tuple[Dossier, Sequence[Review], Sequence[Row]]


def to_notes(papers: Sequence[Ruled]) -> bytes:
    return inert("\n\n".join(block for paper in papers for block in _notes(*paper)) + "\n").encode()


def to_table(papers: Sequence[Ruled]) -> bytes:
    numbered = (pair for _, _, rows in papers for pair in enumerate(rows, 1))
    return to_csv(COLUMNS, (_cells(n, row, v) for n, row in numbered for v in row.point.voices))


def _notes(dossier: Dossier, reviews: Sequence[Review], rows: Sequence[Row]) -> Iterator[str]:
    yield f"# Notes for the meta-review: {escape(dossier.name)}"
    if scored := [r for r in reviews if r.novelty is not None and not r.misplaced]:
        yield f"Novelty scores: {escape(', '.join(map(_score, scored)))}."
    for review in (review for review in reviews if review.misplaced):
        yield f"The review by {escape(review.reviewer)} is set aside: it is about another paper."
    points = [row.point for row in rows if row.point.decision != "dismissed"]
    for decision in _SETTLED:
        if ruled := [point for point in points if point.decision == decision]:
            yield f"## {DECISION_NAMES[decision]}"
            yield from (block for point in ruled for block in _point(point))
    left = [p for p in points if p.decision not in _SETTLED and (p.decision or p.is_open or p.note)]
    if left:
        yield "## Left open"
        yield from _left_open(left)
    if not points:
        yield "No objection was found in the reviews."


def _left_open(points: Sequence[Point]) -> Iterator[str]:
    """Those that the chair has not touched get one line each."""
    untouched = [p for p in points if not (p.decision or p.note or p.is_reopened)]
    yield from (block for point in points if point not in untouched for block in _point(point))
    if untouched:
        yield "### Not ruled on"
        yield "\n".join(f"- {_heading(p)}: “{_words(p.line)}”" for p in untouched)


def _point(point: Point) -> Iterator[str]:
    withdrawn = ", no longer in the review" * point.is_withdrawn
    to_ask = ", to ask" * (point.decision == "ask")
    yield f"### {_heading(point)}{withdrawn}{to_ask}"
    if point.note:
        yield "\n\n".join(escape(line) for line in point.note.splitlines() if line.strip())
    for voice in point.voices:
        who = f"{escape(voice.review.reviewer)}: " * (len(point.reviewers) > 1)
        if (old := voice.outdated_ruling) and old.decision:
            yield f"{who}Open again. “{DECISION_NAMES[old.decision]}” was ruled on these words:"
            yield f"> {_words(old.words)}"
            yield "The review now says:"
        yield f"> {who}{_words(voice.text, voice.line.removesuffix('…'))}"


def _heading(point: Point) -> str:
    kinds = listing([KIND_NAMES[kind].lower() for kind in point.kinds[:2]]).capitalize()
    return f"{kinds} ({escape(listing(point.reviewers))})"


def _words(text: str, kept: str = "") -> str:
    """A long text is cut so that the sentence `kept` stays."""
    if (at := text.find(kept)) > 0 and at + len(kept) > QUOTED:
        text = f"… {text[at:]}"
    return escape(shorten(text, QUOTED))


def _cells(number: int, row: Row, voice: Voice) -> dict[str, object]:
    objection, old, answer = voice.objection, voice.outdated_ruling, row.answer_to(voice)
    flag = voice.reading.flag_on(objection)
    earlier = f"{DECISION_NAMES[old.decision]}: {old.words}" if old and old.decision else ""
    return {
        "paper": row.dossier.name,
        "reviewer": voice.review.reviewer,
        "novelty": voice.review.novelty,
        "objection": voice.text,
        "in_the_review": "yes" if objection.remarks else "no longer",
        "claim": row.attacked.statement if row.attacked else "",
        "works": "\n".join(_work(row.dossier, named) for named in voice.works),
        "flag": FLAG_NAMES[flag] if flag else "",
        "authors_reply": answer.part.text if answer else "",
        "ruling": DECISION_NAMES[voice.decision] if voice.decision else "Open",
        "note": objection.note,
        "kind": voice.kind,
        "point": number,
        "in_the_paper": "\n".join(check.text for check in row.checks),
        "earlier_ruling": earlier,
    }


def _score(review: Review) -> str:
    was = "" if review.earlier_novelty is None else f", was {review.earlier_novelty:g}"
    top = "" if review.scale.assumed else f" of {review.scale.high}"
    top += ", where 1 is best" * review.scale.top_first
    return f"{review.novelty:g}{top} ({review.reviewer}{was})"


def _work(dossier: Dossier, named: NamedWork) -> str:
    facts = [when(named.work), named.when_name.lower()] if named.is_dated else []
    if not named.found:
        facts.append("not in the references or the library")
    elif treatment := dossier.works.of(named.work).treatment:
        facts.append(TREATMENT_NAMES[treatment].lower())
    return f"{named.work.title} ({'; '.join(facts)})"
