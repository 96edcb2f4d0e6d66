"""`graphmind dataset build`."""

from pathlib import Path

import click

from graphmind.core.benchmark import datasets
from graphmind.core.benchmark.saved_runs import find_run
from graphmind.core.benchmark.scinova import PAPER_VENUES, Builder
from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import count


@click.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--size", type=click.IntRange(5), help="Stop at this many papers.")
@click.option("--seed", default=0, show_default=True)
@click.option("--from-run", metavar="RUN", help="Rebuild the set behind a result instead.")
@click.option(
    "--openreview-token",
    "token",
    prompt="OpenReview token",
    prompt_required=False,
    hide_input=True,
    help="For an account with a second factor. Give no value, and it is asked for unseen.",
)
def build(
    sources: tuple[str, ...],
    out: Path,
    size: int | None,
    seed: int,
    from_run: str | None,
    token: str | None,
) -> None:
    """Build SciNova from OpenReview and arXiv. Run it again to resume.

    A SOURCE is a venue such as ICLR2024, an OpenReview venue id, a Paper Copilot list, or a file
    of OpenReview notes. The default is ICLR 2022 to 2025 and NeurIPS 2022 to 2024.
    """
    builder = Builder(lambda line: click.echo(line, err=True), openreview_token=token)
    if from_run and (sources or size):
        raise BadInput("--from-run fixes the papers, so it takes no SOURCE and no --size.")
    if from_run:
        papers = builder.rebuild([row.paper for row in find_run(from_run).rows])
    else:
        papers = builder.build(sources or PAPER_VENUES, size, seed)
    datasets.save(out, papers)
    click.echo(f"{count(len(papers), 'paper')} written to {out}.")
    for problem, number in builder.problems.most_common():
        click.echo(f"{count(number, 'paper')}: {problem}.")
