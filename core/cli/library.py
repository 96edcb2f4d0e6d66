"""`graphmind library`."""

import datetime as dt
import json
from pathlib import Path
from typing import Any

import click

from graphmind.core.library.formats.rows import to_work
from graphmind.core.records.query import Query
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import count
from graphmind.core.workflows import library as workflow
from graphmind.core.workflows import library_coverage, library_download, library_files


@click.group()
def library() -> None:
    """Import, download, search and remove earlier work."""


@library.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
def add(files: tuple[Path, ...]) -> None:
    """Import lists of earlier work, papers, or folders of either.

    A list is JSON Lines, JSON, CSV, BibTeX, RIS, or a file of ML Anthology or the ACL Anthology.
    A paper is anything that `graphmind parse` reads.
    """
    problems = []
    for path in (file for given in files for file in library_files.files_in(given)):
        try:
            click.echo(f"{path.name}: {library_files.add(path)}.")
        except BadInput as error:
            problems.append(str(error))
    if problems:
        raise BadInput("\n".join(problems))
    click.echo(_holdings())


@library.command()
@click.option(
    "--queries",
    required=True,
    type=click.Path(path_type=Path),
    help="JSON Lines with id, title, abstract and year.",
)
@click.option("--top", type=click.IntRange(1), default=20, show_default=True)
def search(queries: Path, top: int) -> None:
    """Print, for each query, the ids of the closest work from earlier years."""
    asked = [
        _query(row, f"{queries.name}, query {n}") for n, row in enumerate(read_jsonl(queries), 1)
    ]
    if reason := workflow.why_unusable():
        raise BadInput(reason)
    for id, query in asked:
        found = workflow.similar(query, top)
        click.echo(json.dumps({"id": id, "results": [work.id for work in found]}))


@library.command()
@click.option(
    "--only",
    "kinds",
    multiple=True,
    type=click.Choice(library_download.KINDS),
    help="Download only these sources. May be repeated.",
)
@click.option(
    "--arxiv",
    "categories",
    multiple=True,
    metavar="CATEGORY",
    help="Download this arXiv category instead, such as cs.RO. May be repeated.",
)
@click.option(
    "--since",
    type=click.DateTime(["%Y-%m-%d", "%Y-%m", "%Y"]),
    metavar="YYYY[-MM[-DD]]",
    help="Only preprints first posted from then on.",
)
@click.option("--dry-run", is_flag=True, help="Print the size and time, and download nothing.")
def fetch(
    kinds: tuple[str, ...], categories: tuple[str, ...], since: dt.datetime | None, dry_run: bool
) -> None:
    """Download the library, the newest papers first. Run it again to resume, or to update.

    It takes ML Anthology and the ACL Anthology, the latest ICLR, ICML, NeurIPS, CVPR and ECCV, and
    from arXiv cs.LG, cs.CL, cs.CV, stat.ML and any category that was downloaded before.
    """
    choice = library_download.Choice(
        kinds=(*kinds, "arxiv") if categories else kinds or library_download.KINDS,
        categories=[category for given in categories for category in given.split(",")],
        since=since and since.date(),
    )
    click.echo(library_download.estimate(choice), err=not dry_run)
    if dry_run:
        return
    outcome = library_download.download(choice, lambda stage, _: click.echo(stage, err=True))
    click.echo("\n".join([f"{outcome.added}. {_holdings()}", *outcome.notes]))
    if outcome.failures:
        raise BadInput("\n".join([*outcome.failures, "Run this again to take what is missing."]))


@library.command()
@click.option("--json", "as_json", is_flag=True, help="Print the count for each venue and year.")
def info(as_json: bool) -> None:
    """Show where the library is, what it covers, and what it lacks."""
    if as_json:
        click.echo(json.dumps(_summary()))
        return
    if reason := workflow.why_unusable():
        click.echo(reason)
        return
    click.echo(f"{count(workflow.size(), 'paper')} in {workflow.folder()}")
    if newest := library_coverage.newest():
        click.echo(f"It reaches to about {newest:%B %Y}.")
    for venue in library_coverage.venues():
        holes = f"  ({venue.holes})" if venue.holes else ""
        click.echo(f"{venue.papers:>9,}  {venue.span:<9}  {venue.name or '(no venue)'}{holes}")
    for line in library_coverage.other_holes():
        click.echo(line)
    if (last := library_download.last()) and not last.finished:
        click.echo("The download has not finished. `graphmind library fetch` resumes it.")
    if last and last.failures:
        click.echo("\n".join(["Not downloaded. The next download tries again.", *last.failures]))


@library.command()
def imports() -> None:
    """List the files and downloads that the library's works came from."""
    for entry in workflow.imports():
        size, day = count(entry.works, "paper"), str(entry.day or "")
        click.echo(f"{entry.id:>4}  {size:>15}  {day:<10}  {entry.name}")


@library.command("list")
@click.argument("words", nargs=-1)
@click.option("--import", "import_id", type=int, metavar="NUMBER", help="Those of this import.")
def list_(words: tuple[str, ...], import_id: int | None) -> None:
    """Print the id and title of the works with these words in their title, or of all works."""
    if words and import_id is not None:
        raise click.UsageError("Give words or --import, not both.")
    numbers = [entry.id for entry in workflow.imports()] if import_id is None else [import_id]
    listed = (work for number in numbers for work in workflow.listed_by(number))
    for work in workflow.titled(" ".join(words), 20) if words else dict.fromkeys(listed):
        click.echo(f"{work.id}\t{work.titled}")


@library.command()
@click.argument("ids", metavar="ID...", nargs=-1)
@click.option(
    "--import",
    "import_id",
    type=int,
    metavar="NUMBER",
    help="Undo a whole import instead. Works that another import also listed stay.",
)
def remove(ids: tuple[str, ...], import_id: int | None) -> None:
    """Erase works from the library, with their full texts.

    `graphmind library list` shows ids, and `graphmind library imports` the imports' numbers.
    """
    if bool(ids) == (import_id is not None):
        raise click.UsageError("Give the ids of works, or --import with a number.")
    gone = workflow.remove_works(ids) if import_id is None else workflow.remove_import(import_id)
    click.echo(f"{count(gone, 'paper')} removed. {_holdings()}")


def _summary() -> dict[str, object]:
    newest = library_coverage.newest()
    return {
        "folder": str(workflow.folder()),
        "papers": workflow.size(),
        "coverage": [
            {"venue": venue, "year": year, "papers": papers}
            for venue, years in library_coverage.counts().items()
            for year, papers in years.items()
        ],
        "holes": [
            {"venue": venue.name, "missing": venue.missing, "partial": venue.partial}
            for venue in library_coverage.venues()
            if venue.holes
        ],
        "newest": newest and newest.isoformat(),
        "imports": [entry.model_dump(mode="json") for entry in workflow.imports()],
    }


def _holdings() -> str:
    return f"The library holds {count(workflow.size(), 'paper')}."


def _query(row: dict[str, Any], where: str) -> tuple[object, Query]:
    paper = to_work(row)
    if not paper.title and not paper.abstract:
        raise BadInput(f"{where}: it has neither a title nor an abstract.")
    if row.get("year") and not paper.year:
        raise BadInput(f"{where}: its year must be a number such as 2024.")
    before = dt.date(paper.year, 1, 1) if paper.year else dt.date.max
    return row.get("id"), Query(title=paper.title, abstract=paper.abstract, before=before)
