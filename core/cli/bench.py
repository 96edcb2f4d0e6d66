"""`graphmind bench`."""

import json
from pathlib import Path

import click

from graphmind.core.cli._modules import choose, data_option
from graphmind.core.evaluation import measure as measurements


@click.group()
def bench() -> None:
    """Run methods on a data set, and measure each part."""


@bench.command()
@click.argument("name", required=False)
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
def measure(name: str | None, data: Path | None, as_json: bool) -> None:
    """Measure the part called NAME. Without NAME, list what can be measured."""
    if module := choose(measurements, name, data):
        figures = module.measure(data)
        document = json.dumps({"figures": [figure.model_dump() for figure in figures]})
        click.echo(document if as_json else "\n".join(map(_describe, figures)))


def _describe(figure: measurements.Figure) -> str:
    beside = {"baseline": figure.baseline, "target": figure.target}
    notes = [f"{name} {_number(value)}" for name, value in beside.items() if value is not None]
    remarks = "; ".join(filter(None, [*notes, figure.note]))
    return f"{figure.name}: {_number(figure.value)}" + (f" ({remarks})" if remarks else "")


def _number(value: float) -> str:
    return f"{value:,.3f}".rstrip("0").rstrip(".")
