"""Looks a name up in a short list of the field's common data sets, measures, models and methods."""

import re
from functools import cache
from pathlib import Path

from graphmind.core.experiments.passages import key_of

_LIST = Path(__file__).with_name("known_names.txt")
_PIECE = re.compile(r"\d+|[^\W\d_]+")


def usual_kinds(name: str) -> set[str]:
    """The parts of the list that have the name, or have it before a version, as "Llama-2-7B"."""
    unnumbered = name[: next((p.start() for p in _PIECE.finditer(name) if p[0].isdigit()), None)]
    keys = (key_of(name), key_of(unnumbered))
    return {kind for kind, known in _parts().items() if not known.isdisjoint(keys)}


def known_as(name: str) -> list[bool]:
    """For each part of the list, whether it has the name, its beginning, and a later piece of it.

    "CIFAR-10-C" begins with a data set, and "Split CIFAR" has one later.
    """
    pieces = [key_of(piece) for piece in _PIECE.findall(name)]
    beginnings = ["".join(pieces[:length]) for length in range(1, len(pieces))]
    sought = ([key_of(name)], beginnings, pieces[1:])
    return [not known.isdisjoint(keys) for known in _parts().values() for keys in sought]


@cache
def _parts() -> dict[str, frozenset[str]]:
    _, *parts = (part.partition("]") for part in _LIST.read_text("utf-8").split("\n["))
    return {kind: frozenset(map(key_of, names.split())) for kind, _, names in parts}
