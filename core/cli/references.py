"""`graphmind references`: check a reference list against the library, and online if allowed."""

import json
from collections.abc import Iterator, Sequence

import click

from graphmind.core.export.json_report import check_json
from graphmind.core.export.reference_checks import difference_lines, explanation, tally
from graphmind.core.records.neighbours import REFERENCE_STATE_NAMES, ReferenceCheck
from graphmind.core.support.settings import load_settings
from graphmind.core.support.text import shorten
from graphmind.core.workflows.paper_files import Options
from graphmind.core.workflows.references import check_file


@click.command()
@click.argument("source", metavar="FILE")
@click.option(
    "--online/--offline",
    default=None,
    help="Whether the titles and identifiers of entries that the library does not settle may be "
    "sent to Semantic Scholar and OpenAlex. A file starts offline.",
)
@click.option("--json", "as_json", is_flag=True, help="Print every entry as JSON, in order.")
def references(source: str, online: bool | None, as_json: bool) -> None:
    """Check each reference's title, authors, year, venue and identifiers against real records.

    FILE is a .bib file, or a paper in any form that `assess` takes.
    """
    checks, warnings = check_file(source, Options(settings=load_settings(), online=online))
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
    if as_json:
        click.echo(json.dumps({"references": list(map(check_json, checks))}, indent=2))
    else:
        click.echo("\n".join(_lines(checks)))


def _lines(checks: Sequence[ReferenceCheck]) -> Iterator[str]:
    """What needs a look comes first. Entries that are found are only counted."""
    yield tally(checks)
    numbered = [(n, check) for n, check in enumerate(checks, 1) if check.state != "found"]
    flagged = [(n, check) for n, check in numbered if check.needs_a_look]
    yield _heading("Worth a look" if flagged else "Nothing stands out")
    for number, check in flagged:
        yield f"{_entry(number, check)}: {REFERENCE_STATE_NAMES[check.state].lower()}"
        details = explanation(check), *difference_lines(check), check.known and check.known.link
        yield from (f"     {line}" for line in details if line)
    rest: dict[str, list[str]] = {}
    for number, check in numbered:
        if not check.needs_a_look:
            why = f"{REFERENCE_STATE_NAMES[check.state]}. {explanation(check)}"
            rest.setdefault(why, []).append(_entry(number, check))
    for why, entries in sorted(rest.items()):
        yield _heading(why)
        yield from entries


def _entry(number: int, check: ReferenceCheck) -> str:
    return f"{number:>3}. {shorten(check.title, 110)}" + f" ({check.year})" * bool(check.year)


def _heading(text: str) -> str:
    return "\n" + click.style(text, bold=True)
