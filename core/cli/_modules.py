"""Commands that run a module chosen by name."""

import pkgutil
from importlib import import_module
from pathlib import Path
from types import ModuleType

import click

data_option = click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with benchmark/, library/, gold/ and the other public data.",
)


def choose(package: ModuleType, name: str | None, data: Path | None) -> ModuleType | None:
    """The module of that name. Without a name, lists the choices."""
    found = pkgutil.iter_modules(package.__path__)
    names = sorted(module.name for module in found if not module.name.startswith("_"))
    if name is None:
        click.echo("\n".join(names))
        return None
    if (name := name.replace("-", "_")) not in names:
        raise click.UsageError(f"There is no “{name}”. Choose from: {', '.join(names)}.")
    if data is None:
        raise click.UsageError("Missing option '--data'.")
    return import_module(f"{package.__name__}.{name}")
