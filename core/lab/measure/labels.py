"""The grades of the labels that claims get, in submissions that no model was fitted to."""

from pathlib import Path

from graphmind.core.engines.local.labels.choice import best_span
from graphmind.core.engines.local.labels.spans import span_chances
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._grades import HELD_OUT
from graphmind.core.lab.measure._label_grades import graded_labels

_GRADES = {2: "good", 1: "passable", 0: "poor", None: "without a grade"}


def measure(data: Path) -> list[Figure]:
    given = [
        grades.get(best_span(words, span_chances(words)) or (0, 0))
        for words, grades in graded_labels(data, f"reviews/{HELD_OUT}")
    ]
    note = f"Of {len(given)}"
    return [
        Figure(name=f"Labels that are {name}", value=given.count(grade) / len(given), note=note)
        for grade, name in _GRADES.items()
    ]
