"""`graphmind reviews`."""

import datetime as dt
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from graphmind.core.chair.importing.columns import ROLE_NAMES, Role
from graphmind.core.chair.importing.preview import NEW, Corrections, Preview, Topic
from graphmind.core.chair.importing.review_files import MAX_BYTES
from graphmind.core.chair.importing.scores import parse_scale
from graphmind.core.chair.objections.analysis import ReviewAnalysis
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import open_bytes
from graphmind.core.support.tables import column_key
from graphmind.core.support.text import count, fold, shorten
from graphmind.core.workflows import objections, papers, review_import
from graphmind.core.workflows.reviews import reviewed_papers, standings

_HOW_TO_ANSWER: dict[Topic, str] = {
    "columns": "Name a column's role with --column, as in --column 'Remarks=text'.",
    "scale": "Answer with --scale, as in --scale 1-10.",
    "paper": "Name the paper with --paper, or its column with --column 'HEADING=title'.",
}


@click.group()
def reviews() -> None:
    """Import reviews, and list their objections to a paper's novelty."""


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
@click.option("--scale", metavar="LOW-HIGH", help="Of the novelty scores. Default: 1-4.")
@click.option(
    "--deadline",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The submission date, for papers that have none.",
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
    """Import reviews from OpenReview's JSON, CSV or .xlsx files."""
    if scale and not parse_scale(scale):
        raise BadInput(f"“{scale}” is no scale. Write it as 1-10 or 0-5.")
    contents = [(path.name, _read(path)) for path in files]
    corrections = Corrections(
        roles=dict(map(_role, columns)),
        scale=parse_scale(scale or ""),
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
    outcome = "Nothing was stored." if dry_run else str(review_import.store(preview))
    click.echo("\n".join([*_report(preview), outcome]))
    if not dry_run:  # Reading the reviews now also spares the dashboard's overview the wait.
        click.echo(f"Open objections in the workspace: {sum(row.open for row in standings()):,}.")


@reviews.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print every objection, as JSON.")
def list_(as_json: bool) -> None:
    """List the reviewed papers, with each reviewer's score and objections."""
    panels = ((d, objections.readings_of(d)) for d in map(papers.get, reviewed_papers()))
    if as_json:
        listed = [{"id": d.id, "title": d.name, "reviews": [*_as_json(r)]} for d, r in panels]
        click.echo(json.dumps({"papers": listed}, indent=2))
        return
    if not reviewed_papers():
        click.echo("There are no reviews. Import some with `graphmind reviews add FILE`.")
    for dossier, readings in panels:
        click.echo(f"{dossier.id}  {dossier.name}")
        for reading in readings:
            score = reading.review.novelty
            standing = [objection for objection in reading.objections if objection.stands]
            click.echo(
                f"  {reading.entry.name}: novelty {'not scored' if score is None else f'{score:g}'}"
                f", {count(len(standing), 'objection')}, {sum(o.is_open for o in standing)} open"
            )


@reviews.command()
@click.option("--csv", "as_csv", is_flag=True, help="One row an objection, in place of Markdown.")
def notes(as_csv: bool) -> None:
    """Print every paper's objections and rulings, as notes for the meta-reviews."""
    click.echo(objections.export(reviewed_papers(), "csv" if as_csv else "md"), nl=False)


@reviews.command()
def undo() -> None:
    """Undo the latest import."""
    if (last := review_import.last_import()) is None:
        raise BadInput("There is no import of reviews to undo.")
    click.echo(review_import.undo(last))


def _read(path: Path) -> bytes:
    with open_bytes(path) as file:
        return file.read(MAX_BYTES + 1)


def _role(option: str) -> tuple[str, Role]:
    heading, _, wanted = option.rpartition("=")
    role = next((role for role in ROLE_NAMES if role == wanted.strip().casefold()), None)
    if not heading or role is None:
        raise BadInput(f"Write --column as HEADING=ROLE, with one of {', '.join(ROLE_NAMES)}.")
    return column_key(heading), role


def _with_paper(corrections: Corrections, preview: Preview, paper: str) -> Corrections:
    if len(preview.papers) > 1:
        raise BadInput(f"--paper names one paper, and these reviews are of {len(preview.papers)}.")
    rows = papers.overviews()
    id_ = next((row.id for row in rows if paper == row.id or fold(paper) == fold(row.name)), NEW)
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


def _as_json(readings: Sequence[ReviewAnalysis]) -> Iterator[dict[str, object]]:
    for reading in readings:
        review = reading.review
        yield {
            "reviewer": review.reviewer,
            "novelty": review.novelty,
            "scale": [review.scale.low, review.scale.high],
            "objections": [
                {
                    "text": objection.text,
                    "works": [named.work.title for named in reading.named_in(objection.remarks)],
                    "ruling": objection.decision,
                    "note": objection.note,
                }
                for objection in reading.objections
                if objection.stands
            ],
            "flags": reading.flags,
        }
