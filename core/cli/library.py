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
from graphmind.core.workflows import library_files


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
    "--arxiv",
    "categories",
    multiple=True,
    metavar="CATEGORY",
    help="Download this arXiv category instead, such as cs.LG. May be repeated.",
)
@click.option(
    "--since",
    type=click.DateTime(["%Y-%m-%d", "%Y-%m", "%Y"]),
    metavar="YYYY[-MM[-DD]]",
    help="With --arxiv: only preprints first posted from then on.",
)
def fetch(categories: tuple[str, ...], since: dt.datetime | None) -> None:
    """Download ML Anthology and the ACL Anthology. Run it again to resume, or to update.

    It also updates the arXiv categories that were downloaded before.
    """
    if since and not categories:
        raise click.UsageError("--since needs --arxiv.")
    named = [category for given in categories for category in given.split(",")]
    fetched = workflow.download(
        lambda stage, _: click.echo(stage, err=True), named, since.date() if since else None
    )
    click.echo(f"{fetched.added}. {_holdings()}")
    if fetched.problems:
        raise BadInput("\n".join([*fetched.problems, "Run this again to retry those files."]))


@library.command()
@click.option("--json", "as_json", is_flag=True, help="Print the count for each venue and year.")
def info(as_json: bool) -> None:
    """Show where the library is and what it covers."""
    venues, newest = workflow.coverage(), workflow.newest()
    if as_json:
        counts = [
            {"venue": venue, "year": year, "papers": papers}
            for venue, years in venues.items()
            for year, papers in years.items()
        ]
        summary = {
            "folder": str(workflow.folder()),
            "papers": workflow.size(),
            "coverage": counts,
            "newest": newest and newest.isoformat(),
            "imports": [entry.model_dump(mode="json") for entry in workflow.imports()],
        }
        click.echo(json.dumps(summary))
        return
    click.echo(
        workflow.why_unusable() or f"{count(workflow.size(), 'paper')} in {workflow.folder()}"
    )
    if newest:
        click.echo(f"It reaches to about {newest:%B %Y}.")
    for venue, years in venues.items():
        known = sorted(filter(None, years))
        span = "–".join(map(str, sorted({*known[:1], *known[-1:]}))) or "undated"
        click.echo(f"{sum(years.values()):>9,}  {span:<9}  {venue or '(no venue)'}")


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
