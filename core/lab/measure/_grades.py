"""Submissions whose cited and uncited works are graded for a reviewer who judges novelty.

The grades in `read_first.jsonl` are model-labelled: 0 is off topic, 1 the same area or a mere tool,
2 the same problem or idea, and 3 both. A cited work is given by where its title stands in the text.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from graphmind.core.lab.measure._prior_art import rows_of
from graphmind.core.reading import read_markdown
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import fold

LABELS = Path(__file__).parents[1] / "training" / "read_first.jsonl"
HELD_OUT = "iclr2026-submissions"
WORTH = 2


@dataclass(frozen=True)
class Graded:
    paper: Paper
    policy: Policy
    grades: dict[str, int]  # By a library work's id, or a cited work's folded title.

    def grade(self, candidate: Candidate) -> int | None:
        titles = [r.title for r in self.paper.references if r.id == candidate.reference_id]
        keys = [candidate.work.id, *map(fold, [candidate.work.title, *titles])]
        return next((self.grades[key] for key in keys if key in self.grades), None)


def graded_submissions(data: Path, files: Sequence[str]) -> Iterator[Graded]:
    labels = {row["id"]: row for row in read_jsonl(LABELS)}
    for row in (row for name in files for row in rows_of(data / "reviews", name)):
        if graded := labels.get(row["id"]):
            paper = read_markdown(text := row["text"])
            cited = {fold(text[start:end]): grade for start, end, grade in graded["cited"]}
            yield Graded(
                paper.corrected(row["title"], row["abstract"]) if "abstract" in row else paper,
                Policy(evidence_only=True).submitted_to(f"{row['venue']} {row['year']}"),
                cited | graded["uncited"],
            )
