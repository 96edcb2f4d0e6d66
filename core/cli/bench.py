"""`graphmind bench`."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from graphmind.core.benchmark import saved_runs
from graphmind.core.benchmark.methods import METHOD_NAMES
from graphmind.core.benchmark.predictions import import_predictions, write_predictions
from graphmind.core.benchmark.runs import Run
from graphmind.core.benchmark.selection import ALL_SPLITS, select
from graphmind.core.cli._modules import choose, data_option
from graphmind.core.cli._runs import execute_runs, online_option, report_progress
from graphmind.core.lab import measure as measurements
from graphmind.core.lab import timings

_METHOD = click.Choice(list(METHOD_NAMES), case_sensitive=False)
_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
_split_option = click.option(
    "--split",
    type=click.Choice(["train", "dev", "test", ALL_SPLITS]),
    default="test",
    show_default=True,
)
_sample_option = click.option(
    "--sample", type=click.IntRange(1), metavar="N", help="A seeded sample of the papers."
)


def _run_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--scheduler", metavar="ADDRESS", help="Send the papers to this Dask cluster."
        ),
        click.option("--yes", is_flag=True, help="Start an LLM run without asking."),
        click.option("--train", default="", metavar="SET", help="Learn from this other set."),
        online_option,
        click.option("--model", default="", help="The backbone of the llm engine or of lora."),
        click.option(
            "--engine",
            type=click.Choice(["local", "llm"]),
            default="local",
            show_default=True,
            help="llm sends the papers to the configured endpoint.",
        ),
    ):
        command = option(command)
    return command


@click.group()
def bench() -> None:
    """Run methods on a data set, and measure each part.

    A SET is an installed data set's name, a JSON Lines or CSV file, or a PeerRead folder.
    """


@bench.command()
@click.argument("source", metavar="SET")
@click.option(
    "--method",
    "methods",
    type=_METHOD,
    multiple=True,
    default=["graphmind"],
    help="Repeat it for several.",
)
@_split_option
@_sample_option
@_run_options
def run(
    source: str, methods: Sequence[str], split: str, sample: int | None, train: str, **options: Any
) -> None:
    """Run methods on a set and score them. Run it again to resume."""
    selection = select(source, split, sample, train)
    runs = execute_runs(selection, methods, **options)
    _print_results(runs, as_json=False)
    _fail_if_nothing_worked(runs)


@bench.command()
@click.argument("source", metavar="SET")
@click.option("--method", type=_METHOD, default="graphmind", show_default=True)
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
@_run_options
def predict(source: str, method: str, out: Path, train: str, **options: Any) -> None:
    """Write {id, label, probability} for every paper of a set. Run it again to resume."""
    if out.resolve() == Path(source).resolve():
        raise click.UsageError("--out would overwrite the data set. Choose another file.")
    selection = select(source, ALL_SPLITS, train=train)
    runs = execute_runs(selection, [method], **options)
    write_predictions(out, runs[0], selection)
    _fail_if_nothing_worked(runs)


@bench.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("source", metavar="SET")
@click.option("--name", required=True, help="What to call the system in the results.")
@_split_option
@_sample_option
def import_(file: Path, source: str, name: str, split: str, sample: int | None) -> None:
    """Score another system's predictions: id, label and probability, in JSON Lines or CSV."""
    imported = import_predictions(file, name, select(source, split, sample))
    report_progress(imported)
    _print_results([imported], as_json=False)


@bench.command("list")
def list_() -> None:
    """List your runs and the shipped ones."""
    for found in (*saved_runs.own_runs(), *saved_runs.shipped_runs()):
        click.echo(f"{found.name}: {found.progress}{' (shipped)' if found.shipped else ''}")


@bench.command()
@click.argument("names", metavar="[RUN]...", nargs=-1)
@_json_option
def report(names: Sequence[str], as_json: bool) -> None:
    """Print the scores of some runs, or of all, beside the trivial baselines."""
    runs = [saved_runs.find_run(name) for name in dict.fromkeys(names)]
    _print_results(runs or [*saved_runs.shipped_runs(), *saved_runs.own_runs()], as_json)


@bench.command()
@click.argument("names", metavar="RUN...", nargs=-1, required=True)
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path))
def export(names: Sequence[str], out: Path) -> None:
    """Write runs to a folder as the shipped ones are: without abstracts, quotes or reviews."""
    for found in [saved_runs.find_run(name) for name in names]:
        click.echo(saved_runs.publish(found, out))


@bench.command()
@click.argument("name", required=False)
@data_option
@_json_option
def measure(name: str | None, data: Path | None, as_json: bool) -> None:
    """Measure the part called NAME. Without NAME, list what can be measured."""
    if module := choose(measurements, name, data):
        figures = module.measure(data)
        document = json.dumps({"figures": [figure.model_dump() for figure in figures]})
        click.echo(document if as_json else "\n".join(map(_describe, figures)))


@bench.command(hidden=True)
@click.argument("parts", metavar="[METHOD|tournament|evidence]...", nargs=-1)
@data_option
def ship(parts: Sequence[str], data: Path | None) -> None:
    """Make the shipped results again, or only the named ones, and replace them in the package."""
    from graphmind.core.lab import shipping

    if data is None:
        raise click.UsageError("Missing option '--data'.")
    if unknown := set(parts) - set(shipping.PARTS):
        raise click.UsageError(f"There is no “{min(unknown)}”. Try: {', '.join(shipping.PARTS)}.")
    for path in shipping.remake(data, parts or shipping.PARTS):
        click.echo(path)


@bench.command(hidden=True)
@click.argument("parts", metavar="[PART]...", nargs=-1, type=click.Choice(timings.PARTS))
@data_option
def time(parts: Sequence[str], data: Path | None) -> None:
    """Print the CPU seconds of every feature, or of the named parts, at two sizes."""
    if data is None:
        raise click.UsageError("Missing option '--data'.")
    for line in timings.table(parts or timings.PARTS, data):
        click.echo(line)


def _fail_if_nothing_worked(runs: Sequence[Run]) -> None:
    if all(finished.failures == len(finished.rows) for finished in runs):
        raise click.ClickException("Every paper failed. Remove the cause above and run it again.")


def _print_results(runs: Sequence[Run], as_json: bool) -> None:
    from graphmind.core.benchmark import reporting  # pandas is slow to import.
    from graphmind.core.benchmark.comparison import comparisons

    found = comparisons(runs)
    if as_json:
        click.echo(json.dumps({"results": list(map(reporting.as_json, found))}))
    else:
        click.echo(
            "\n\n".join(map(reporting.as_text, found)) or "No finished run has labels to score."
        )


def _describe(figure: measurements.Figure) -> str:
    beside = {"baseline": figure.baseline, "target": figure.target}
    notes = [f"{name} {_number(value)}" for name, value in beside.items() if value is not None]
    remarks = "; ".join(filter(None, [*notes, figure.note]))
    return f"{figure.name}: {_number(figure.value)}" + (f" ({remarks})" if remarks else "")


def _number(value: float) -> str:
    return f"{value:,.3f}".rstrip("0").rstrip(".")
