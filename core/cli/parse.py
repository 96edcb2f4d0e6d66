"""`graphmind parse`: see what was read from a paper."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from graphmind.core.export.json_report import paper_json
from graphmind.core.reading import read_path
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import count, shorten


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print everything as one JSON document.")
def parse(path: Path, as_json: bool) -> None:
    """Read a paper into sections, tables, references and citing sentences.

    PATH is a PDF, Markdown or text file, or LaTeX source as a file, folder or archive.
    """
    paper = read_path(path)
    click.echo(json.dumps(paper_json(paper), indent=2) if as_json else "\n".join(_summary(paper)))


def _summary(paper: Paper) -> Iterator[str]:
    yield click.style(paper.title, bold=True)
    if paper.venue:
        yield paper.venue
    if paper.abstract:
        yield "\n" + click.wrap_text(paper.abstract, width=100)
    yield "\n" + click.style(count(len(paper.sections), "section"), bold=True)
    for section in paper.sections:
        kind = "" if section.kind == "body" else f", {section.kind}"
        words = count(len(section.text.split()), "word")
        yield f"{'  ' * section.level}{section.heading} ({words}{kind})"
    if paper.tables:
        yield "\n" + click.style(count(len(paper.tables), "table"), bold=True)
    for table in paper.tables:
        size = count(len(table.rows), "row") if table.rows else "could not be read"
        yield f"  {table.label:>4}  {shorten(table.caption, 70)} ({size})"
    yield "\n" + click.style(count(len(paper.references), "reference"), bold=True)
    for reference in paper.references:
        cited = count(len(reference.citations), "citing sentence")
        yield f"  {reference.year or '    '}  {shorten(reference.title, 70)} ({cited})"
    if paper.hidden_text:
        yield "\n" + click.style("Hidden text, of unknown origin and not analysed", bold=True)
    for hidden in paper.hidden_text:
        page = f", page {hidden.page}" if hidden.page else ""
        yield f"  {shorten(hidden.text, 200)} ({hidden.reason}{page})"
    for warning in paper.problems:
        yield f"\nWarning: {warning}"
