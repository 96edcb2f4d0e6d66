"""The flags that `assess` and `batch` share."""

import datetime as dt
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from graphmind.core.records.policy import SEARCH_SERVICES
from graphmind.core.records.venues import parse_edition
from graphmind.core.support.settings import EngineName, load_settings
from graphmind.core.workflows.paper_files import Options

_SERVICES = {name.lower().replace(" ", "-"): name for name in SEARCH_SERVICES}


def assessment_options(command: Callable[..., None]) -> Callable[..., None]:
    """Passes the command one `options` argument."""

    @click.option(
        "--online/--offline",
        default=None,
        help="Whether search queries may be sent, to Semantic Scholar and OpenAlex. "
        "A file starts offline, an arXiv paper online.",
    )
    @click.option(
        "--search",
        type=click.Choice(list(_SERVICES)),
        multiple=True,
        help="Send search queries to this service only. May be repeated.",
    )
    @click.option(
        "--engine",
        type=click.Choice(["local", "llm"]),
        default="local",
        show_default=True,
        help="llm sends the paper's text to the configured endpoint.",
    )
    @click.option(
        "--date",
        type=click.DateTime(["%Y-%m-%d"]),
        metavar="YYYY-MM-DD",
        help="The submission date. Default: that of the paper's banner or stamp, "
        "else of its newest reference.",
    )
    @click.option(
        "--venue",
        metavar="'NAME YEAR'",
        default="",
        help="Where it was submitted, as in 'ICLR 2026'. Sets the date and the concurrent window.",
    )
    @click.option("--evidence-only", is_flag=True, help="Give findings, and no verdict.")
    @click.option(
        "--show-published-twin",
        is_flag=True,
        help="Name a published paper that has this abstract, though it may be by the same authors.",
    )
    @wraps(command)
    def with_options(
        online: bool | None,
        search: tuple[str, ...],
        engine: EngineName,
        date: dt.datetime | None,
        venue: str,
        evidence_only: bool,
        show_published_twin: bool,
        **arguments: Any,
    ) -> None:
        if search and online is False:
            raise click.UsageError("--search sends queries, so it cannot go with --offline.")
        options = Options(
            settings=load_settings(),
            engine=engine,
            date=date.date() if date else None,
            venue=venue and parse_edition(venue).name,
            online=online,
            services=tuple(_SERVICES[name] for name in search),
            evidence_only=evidence_only,
            show_published_twin=show_published_twin,
        )
        command(options=options, **arguments)

    return with_options
