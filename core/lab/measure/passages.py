"""Whether the first passages that are shown for a claim bear on it.

`passages.csv` is model-labelled. It grades a work for a claim: 0 if it does not bear on the claim,
1 if it is from the same area, and 2 if a reviewer would check the claim against it.
"""

import csv
from collections import Counter
from pathlib import Path

from graphmind.core.engines.local import LocalEngine
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._prior_art import reference_library
from graphmind.core.lab.measure.read_first import submissions
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.policy import Policy
from graphmind.core.support.files import read_text

LABELS = Path(__file__).with_suffix(".csv")
FIRST = 3  # As many as a report shows.
_GRADES = {
    "2": "that a reviewer would check the claim against",
    "1": "from the same area",
    "0": "that do not bear on the claim",
    "": "without a label",
}


def measure(data: Path) -> list[Figure]:
    rows = csv.DictReader(read_text(LABELS).splitlines())
    grades = {(row["paper"], row["claim"], row["work"]): row["grade"] for row in rows}
    claims = {key[:2] for key in grades}
    with reference_library(data) as library:
        pipeline = Pipeline(LocalEngine(), [library], Policy(evidence_only=True))
        shown = Counter(
            grades.get((reviewed.id, finding.claim.id, match.candidate.work.id), "")
            for reviewed, paper in submissions(data)
            for finding in pipeline.run(paper).assessment.findings
            if (reviewed.id, finding.claim.id) in claims
            for match in finding.matches[:FIRST]
        )
    total = shown.total()
    return [
        Figure(name=f"Passages {what}", value=shown[grade] / total, note=f"Of {total}")
        for grade, what in _GRADES.items()
    ]
