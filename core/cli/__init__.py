"""The command line. A command's module is imported only when that command runs."""

import gc
import io
import os
import sys
import threading
from importlib import import_module
from typing import Any

import click

from graphmind.core.cli._terminal import inert_output
from graphmind.core.support.errors import GraphMindError
from graphmind.core.support.storage import DISK_FULL, is_disk_full

# Each name is a module of this package that defines a click command of the same name.
COMMANDS = {
    "parse": "Read a paper into sections, references and citing sentences.",
    "assess": "Assess the novelty of one paper.",
    "batch": "Assess a folder or a list of papers.",
    "references": "Check the references of a paper or a .bib file.",
    "library": "Import, download and search earlier work.",
    "reviews": "Import reviews, and list their objections.",
    "dataset": "Build, install and export benchmark data sets.",
    "bench": "Run methods on a data set, and measure each part.",
    "tournament": "Judge rationales against each other.",
    "rank": "Rate the players in a CSV of matches.",
    "train": "Train the weights that ship with GraphMind.",
    "models": "Download the embedding model ahead of first use.",
    "doctor": "Check the installation, and the services that you name.",
}
_OBJECTS_A_COLLECTION = 50_000  # At Python's 700, the collector takes a twentieth of an import.


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{name}"), name) if name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def __call__(self, *args: Any, **options: Any) -> Any:
        """Run as a program. Python's own shutdown can crash while a thread is importing torch."""
        try:
            return self.main(*args, **options)
        except SystemExit as end:
            if any(thread.name == "warm-up" for thread in threading.enumerate()):
                sys.stdout.flush()
                os._exit(int(end.code or 0))
            raise

    def main(self, *args: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # A title may not fit the terminal's encoding.
            sys.stdout.reconfigure(errors="backslashreplace")
        gc.set_threshold(_OBJECTS_A_COLLECTION)
        with inert_output():
            return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        from graphmind.core.privacy.disk import private_files  # `--help` does not wait for it.

        try:
            with private_files():
                return super().invoke(ctx)
        except GraphMindError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:  # click ends quietly, as it should for `| head`.
            raise
        except OSError as error:
            place = f": {error.filename}" if error.filename else ""
            cause = DISK_FULL if is_disk_full(error) else f"{error.strerror or error}{place}."
            raise click.ClickException(cause) from error


@click.group(cls=LazyGroup, invoke_without_command=True)
@click.option("--port", type=click.IntRange(1, 65535), default=8501, show_default=True)
@click.option("--host", default="127.0.0.1", help="Any other address needs GRAPHMIND_PASSWORD.")
@click.version_option(package_name="graphmind")
@click.pass_context
def main(ctx: click.Context, port: int, host: str) -> None:
    """Evidence for judging how novel a paper is. Without a command, starts the dashboard."""
    if ctx.invoked_subcommand is None:
        import_module(f"{__name__}.dashboard").serve(host, port)
