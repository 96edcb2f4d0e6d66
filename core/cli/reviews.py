"""`graphmind reviews`."""

import datetime as dt
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from graphmind.core.chair.importing.headings import ROLE_NAMES, Role
from graphmind.core.chair.importing.preview import NEW, Corrections, Preview, Topic
from graphmind.core.chair.importing.review_files import MAX_BYTES
from graphmind.core.chair.importing.scores import parse_scale
from graphmind.core.chair.objections.analysis import ReviewAnalysis
from graphmind.core.chair.overview import PanelSummary
from graphmind.core.records.reviews import Scale
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import open_bytes
from graphmind.core.support.tables import column_key
from graphmind.core.support.text import count, fold, shorten
from graphmind.core.workflows import objections, papers, review_import
from graphmind.core.workflows import reviews as stored

_HOW_TO_ANSWER: dict[Topic, str] = {
    "columns": "Name a column's role with --column, as in --column 'Remarks=text'.",
    "scale": "Answer with --scale, as in --scale 1-5, or 5-1 if 1 is best.",
    "paper": "Name the paper with --paper, or its column with --column 'HEADING=title'.",
}


@click.group()
def reviews() -> None:
    """Import reviews, and list their objections."""


@reviews.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--paper", help="The title or id of the paper, for reviews that name none.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="HEADING=ROLE",
    help=f"What a column holds: {', '.join(ROLE_NAMES)}.",
)
@click.option("--scale", metavar="LOW-HIGH", help="Of the novelty scores, the least novel first.")
@click.option(
    "--deadline",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The submission date. It corrects an earlier import's, and not one that you entered.",
)
@click.option("--dry-run", is_flag=True, help="Show what would be imported, and store nothing.")
def add(
    files: Sequence[Path],
    paper: str | None,
    columns: Sequence[str],
    scale: str | None,
    deadline: dt.datetime | None,
    dry_run: bool,
) -> None:
    """Import reviews from OpenReview, CMT, HotCRP or EasyChair, or from a spreadsheet."""
    contents = [(path.name, _read(path)) for path in files]
    corrections = Corrections(
        roles=dict(map(_role, columns)),
        scale=_scale(scale) if scale else None,
        deadline=deadline and deadline.date(),
    )
    preview = review_import.preview(contents, corrections)
    if unknown := corrections.roles.keys() - {column.key for column in preview.columns}:
        raise BadInput(f"No column with any text in it is called “{min(unknown)}”.")
    if paper:
        preview = review_import.preview(contents, _with_paper(corrections, preview, paper))
    if preview.questions:
        asked = (f"{text} {_HOW_TO_ANSWER[topic]}" for topic, text in preview.questions)
        raise BadInput("\n".join([*asked, "Nothing was imported."]))
    imported = None if dry_run else review_import.store(preview)
    click.echo("\n".join([*_report(preview), str(imported or "Nothing was stored.")]))
    if imported:  # Reading the reviews now also spares the dashboard's overview the wait.
        still_open = sum(row.open for row in stored.standings_of(list(imported.changes)))
        click.echo(f"Open objections to {count(len(imported.changes), 'paper')}: {still_open:,}.")
    if form := preview.open_scale:
        click.echo(
            f"{form.question} Until you say, a 3 counts as neither novel nor not. "
            "Import the file again with --scale 1-4 or --scale 1-5, or answer on the Reviews page."
        )


@reviews.command("list")
@click.option("--paper", help="The title or id of one paper.")
@click.option("--json", "as_json", is_flag=True, help="Print every objection, as JSON.")
def list_(paper: str | None, as_json: bool) -> None:
    """List the reviewed papers, with each reviewer's score and objections."""
    ids = _reviewed(paper)
    if as_json:
        listed = map(json.loads, stored.kept_for_each("json", ids, _paper_json))
        click.echo(json.dumps({"papers": list(listed)}, indent=2))
    elif not ids:
        click.echo("There are no reviews. Import some with `graphmind reviews add FILE`.")
    else:
        click.echo("\n".join(line for row in stored.standings_of(ids) for line in _lines(row)))


@reviews.command()
@click.option("--paper", help="The title or id of one paper.")
@click.option("--csv", "as_csv", is_flag=True, help="One row an objection, in place of Markdown.")
def notes(paper: str | None, as_csv: bool) -> None:
    """Print every paper's objections and rulings, as notes for the meta-reviews."""
    click.echo(stored.notes(_reviewed(paper), "csv" if as_csv else "md"), nl=False)


@reviews.command()
def undo() -> None:
    """Undo the latest import."""
    if (last := review_import.last_import()) is None:
        raise BadInput("There is no import of reviews to undo.")
    click.echo(review_import.undo(last))


def _read(path: Path) -> bytes:
    with open_bytes(path) as file:
        return file.read(MAX_BYTES + 1)


def _scale(option: str) -> Scale:
    if (scale := parse_scale(option)) is None:
        raise BadInput(f"“{option}” is no scale. Write it as 1-10 or 0-5.")
    return scale.but(top_first=bool(re.fullmatch(rf"{scale.high}\D+{scale.low}", option)))


def _paper_id(paper: str) -> str | None:
    names = papers.names()
    named = (id_ for id_, name in names.items() if fold(name) == fold(paper))
    return paper if paper in names else next(named, None)


def _reviewed(paper: str | None) -> list[str]:
    if paper is None:
        return stored.reviewed_papers()
    if (id_ := _paper_id(paper)) is None or not stored.reviews_of(id_):
        raise BadInput(f"No paper with reviews has the title or id “{paper}”.")
    return [id_]


def _role(option: str) -> tuple[str, Role]:
    heading, _, wanted = option.rpartition("=")
    role = next((role for role in ROLE_NAMES if role == wanted.strip().casefold()), None)
    if not heading or role is None:
        raise BadInput(f"Write --column as HEADING=ROLE, with one of {', '.join(ROLE_NAMES)}.")
    return column_key(heading), role


def _with_paper(corrections: Corrections, preview: Preview, paper: str) -> Corrections:
    if len(preview.papers) > 1:
        raise BadInput(f"--paper names one paper, and these reviews are of {len(preview.papers)}.")
    id_ = _paper_id(paper) or NEW
    keys = [planned.key for planned in preview.papers]
    return corrections.but(papers=dict.fromkeys(keys, id_), titles=dict.fromkeys(keys, paper))


def _report(preview: Preview) -> Iterator[str]:
    used = [
        f"{c.heading} ({ROLE_NAMES[c.role].lower()})" for c in preview.columns if c.role != "left"
    ]
    left = [column.heading for column in preview.columns if column.role == "left"]
    left += [f"the sheet “{title}”" for title in preview.unread_sheets]
    yield f"Used: {', '.join(used)}."
    yield f"Left out: {', '.join(left) or 'nothing'}."
    yield preview.scale_note
    for paper in preview.papers:
        new = ", new paper" * (paper.destination == NEW)
        yield f"{shorten(paper.submission.title, 160)}: {count(len(paper.reviews), 'review')}{new}"
        if paper.similar_title:
            yield f"  Kept apart from “{paper.similar_title}”."
        yield from (f"  {c.after.reviewer}: {c}" for c in paper.changes if c.is_revision)


def _lines(row: PanelSummary) -> Iterator[str]:
    yield f"{row.paper_id}  {row.name}"
    for review in row.reviews:
        score = "not scored" if review.novelty is None else f"{review.novelty:g}"
        objected = count(len(review.decisions), "objection")
        still_open = review.decisions.count(None)
        yield f"  {review.reviewer}: novelty {score}, {objected}, {still_open} open"


def _paper_json(paper_id: str) -> str:
    dossier = papers.get(paper_id)
    listed = list(_as_json(objections.readings_of(dossier)))
    return json.dumps({"id": dossier.id, "title": dossier.name, "reviews": listed})


def _as_json(readings: Sequence[ReviewAnalysis]) -> Iterator[dict[str, object]]:
    for reading in readings:
        review = reading.review
        yield {
            "reviewer": review.reviewer,
            "novelty": review.novelty,
            "scale": [review.scale.low, review.scale.high],
            "scores": review.scores,
            "objections": [
                {
                    "kind": objection.kind,
                    "text": objection.text,
                    "works": [named.work.title for named in reading.works_in(objection)],
                    "ruling": None if objection.is_reworded else objection.decision,
                    "note": objection.note,
                }
                for objection in reading.objections
                if objection.stands
            ],
            "flags": reading.flags,
        }
