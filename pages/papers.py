"""The papers page."""

from graphmind.components.widgets import page_title


def show() -> None:
    page_title("Papers")
