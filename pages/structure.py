"""The structure page."""

from graphmind.components.session import open_paper


def show() -> None:
    open_paper()
