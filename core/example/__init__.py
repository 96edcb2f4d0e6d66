"""A paper, its reviews and summaries of earlier work, all written to show the product."""

import datetime as dt
import tomllib
from pathlib import Path

from graphmind.core.reviews import Review
from graphmind.core.sources.base import Source

PAPER = Path(__file__).with_name("paper.md")
SUBMITTED = dt.date(2023, 9, 28)


def reviews() -> list[Review]:
    written = tomllib.loads(PAPER.with_name("reviews.toml").read_text(encoding="utf-8"))
    return [Review(**review, example=True) for review in written["reviews"]]


def library() -> Source:
    """Real papers, with summaries written for the example in place of their abstracts."""
    from graphmind.core.sources.library import Library

    return Library.default()
