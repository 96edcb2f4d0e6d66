"""The tournament that ships with GraphMind, and the one that the paper reports."""

import gzip
from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from pathlib import Path

from graphmind.core.benchmark.tournament.votes import COLUMNS, read_matches
from graphmind.core.records.matches import METRICS, Match
from graphmind.core.support.files import open_bytes, to_csv, write_atomically
from graphmind.core.support.tables import stream_table

SHIPPED = Path(__file__).with_name("shipped.csv.gz")

# Table 8 of the paper, judged by GPT-4o. Each metric's strengths average 1.
REPORTED = {
    player: dict(zip(METRICS, strengths, strict=True))
    for player, strengths in {
        "Human": (1.31, 0.87, 0.84, 0.72, 1.62),
        "Basic": (1.12, 1.04, 0.52, 0.47, 0.67),
        "SciMON": (0.48, 0.74, 0.77, 0.34, 0.45),
        "GraphMind": (1.12, 1.35, 1.87, 2.47, 1.26),
    }.items()
}


@cache
def shipped_matches() -> tuple[Match, ...]:
    """Outcomes and the proxy's measures, without the rationales."""
    with open_bytes(SHIPPED) as file:
        return tuple(read_matches(file.read(), SHIPPED.name))


@cache
def shipped_commit() -> str:
    """The commit that made the shipped matches."""
    with open_bytes(SHIPPED) as file:
        return next(iter(stream_table(file.read(), SHIPPED.name, ["commit"])))["commit"]


def ship(matches: Iterable[Match], commit: str) -> None:
    rows = (asdict(match) | {"commit": commit} for match in matches)
    write_atomically(SHIPPED, gzip.compress(to_csv((*COLUMNS, "commit"), rows), mtime=0))
