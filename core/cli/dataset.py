"""`graphmind dataset`."""

import json
from pathlib import Path

import click
from tqdm import tqdm

from graphmind.core.benchmark import datasets, installed_sets
from graphmind.core.benchmark.conditions import describe_size
from graphmind.core.benchmark.graphs import with_graphs
from graphmind.core.benchmark.importing import WhichLabel
from graphmind.core.benchmark.methods import Setup, settle
from graphmind.core.benchmark.selection import ALL_SPLITS, of_split
from graphmind.core.benchmark.statistics import by_year
from graphmind.core.cli._runs import online_option
from graphmind.core.cli.dataset_build import build
from graphmind.core.support.settings import EngineName
from graphmind.core.support.text import count

_SPLITS = click.Choice(["train", "dev", "test", ALL_SPLITS])
_out_option = click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))


@click.group()
def dataset() -> None:
    """Build, install and export benchmark data sets.

    A SET is an installed data set's name, a JSON Lines or CSV file, or a PeerRead folder.
    """


dataset.add_command(build)


@dataset.command()
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option(
    "--label", default="", metavar="COLUMN", help="The column of labels or scores, or none."
)
def add(paths: tuple[Path, ...], label: str) -> None:
    """Install sets, each under its file's name, so that the Benchmark page can use them."""
    for path in paths:
        try:
            click.echo(installed_sets.install(path, label))
        except WhichLabel as question:
            raise click.UsageError(f"{question} Say which with --label, or --label none.") from None


@dataset.command("list")
def list_() -> None:
    """List the installed sets."""
    click.echo(
        "\n".join(installed_sets.names()) or "None yet. Install one with `graphmind dataset add`."
    )


@dataset.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete an installed set. Its runs are kept."""
    installed_sets.remove(name)


@dataset.command()
@click.argument("source", metavar="SET")
def stats(source: str) -> None:
    """Print a set's papers by year, with the shares that were accepted and judged novel."""
    from graphmind.core.benchmark.reporting import statistics_table  # pandas is slow to import.

    click.echo(statistics_table(by_year(installed_sets.open_set(source))).to_string(index=False))


@dataset.command()
@click.argument("source", metavar="SET")
@_out_option
@click.option("--size", type=click.IntRange(2), default=100, show_default=True)
@click.option("--split", type=_SPLITS, default="test", show_default=True)
@click.option("--seed", default=0, show_default=True)
def subset(source: str, out: Path, size: int, split: str, seed: int) -> None:
    """Draw as many novel papers as not, like SciNova-100."""
    papers = datasets.balanced(of_split(installed_sets.open_set(source), split, source), size, seed)
    datasets.save(out, papers)
    click.echo(f"{count(len(papers), 'paper')} written to {out}.")


@dataset.command()
@click.argument("source", metavar="SET")
@_out_option
@click.option("--split", type=_SPLITS, default=ALL_SPLITS, show_default=True)
@click.option("--engine", type=click.Choice(["local", "llm"]), default="local", show_default=True)
@online_option
def export(source: str, out: Path, split: str, engine: EngineName, online: bool) -> None:
    """Write a set with each paper's own graph and its related papers. Run it again to resume."""
    papers = of_split(installed_sets.open_set(source), split, source)
    setup = settle(Setup(method="graphmind", engine=engine, online=online))
    if setup.uses_llm:
        click.echo(describe_size(setup, papers, ()), err=True)
    rows = list(tqdm(with_graphs(papers, setup), total=len(papers), unit="paper", disable=None))
    errors = [row["error"] for row in rows if "error" in row]
    if len(errors) == len(rows):
        raise click.ClickException(f"No paper got its graphs. {errors[0]}")
    datasets.write_lines(out, (json.dumps(row, ensure_ascii=False) for row in rows))
    click.echo(f"{count(len(rows), 'paper')} written to {out}, {len(errors)} without graphs.")
