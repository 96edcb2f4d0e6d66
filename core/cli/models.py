"""`graphmind models`."""

import click

from graphmind.core.models.embeddings import embedders


@click.command()
def models() -> None:
    """Download the embedding models ahead of first use, and check that they load."""
    for embedder in embedders():
        embedder.load()
        click.echo(f"The embedding model is ready in {embedder.path()}")
