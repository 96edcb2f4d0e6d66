"""Written sentences that ask for a method or a data set, filled with names from real reviews."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from graphmind.core.lab.measure._review_sentences import NAMES, Mark, Marked, marked

WRITTEN = Path(__file__).with_name("review_requests.txt")
COPIES = 3
_LABELS = {"M": "asked-method", "m": "method", "D": "asked-dataset", "d": "dataset"}


def written_requests(data: Path) -> Iterator[tuple[list[str], Marked]]:
    """Each sentence's kinds, and the sentence with its names marked."""
    names: dict[str, list[str]] = {"method": [], "dataset": []}
    for sentence in marked(NAMES, data, "train"):
        for start, end, label in sentence.marks:
            names[label.removeprefix("asked-")].append(sentence.text[start:end])
    chance = random.Random(0)
    lines = (line for line in WRITTEN.read_text("utf-8").splitlines() if not line.startswith("#"))
    for kinds, template in [line.split("\t") for line in lines] * COPIES:
        text, *rest = re.split(r"\{(\w)\}", template)
        marks = []
        for slot, words in zip(rest[::2], rest[1::2], strict=True):
            name = chance.choice(names[_LABELS[slot.lower()]])
            marks.append(Mark(len(text), len(text) + len(name), _LABELS[slot]))
            text += name + words
        yield kinds.split(), Marked(text, marks)
