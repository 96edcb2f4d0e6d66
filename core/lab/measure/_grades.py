"""Submissions whose cited and uncited works are graded for a reviewer who judges novelty.

The grades in `read_first.jsonl` are model-labelled: 0 is off topic, 1 the same area or a mere tool,
2 the same problem or idea, and 3 one of the closest. The likeliest 22 cited and 6 uncited works
were graded with the paper's text at hand, and the rest with its abstract. A cited work is given by
where its title stands in the text.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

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
Label = TypeVar("Label")


@dataclass(frozen=True)
class Submission:
    paper: Paper
    policy: Policy

    def label(self, candidate: Candidate, labels: Mapping[str, Label]) -> Label | None:
        """`labels` is by a library work's id, or a cited work's folded title."""
        titles = [r.title for r in self.paper.references if r.id == candidate.reference_id]
        keys = [candidate.work.id, *map(fold, [candidate.work.title, *titles])]
        return next((labels[key] for key in keys if key in labels), None)


@dataclass(frozen=True)
class Graded(Submission):
    grades: dict[str, int]

    def grade(self, candidate: Candidate) -> int | None:
        return self.label(candidate, self.grades)


def graded_submissions(data: Path, files: Sequence[str]) -> Iterator[Graded]:
    for submission, text, row in labelled_submissions(data, files, LABELS):
        cited = {fold(text[start:end]): grade for start, end, grade in row["cited"]}
        yield Graded(submission.paper, submission.policy, cited | row["uncited"])


def labelled_submissions(
    data: Path, files: Sequence[str], labels: Path
) -> Iterator[tuple[Submission, str, dict[str, Any]]]:
    """Each with its source text and its row of labels."""
    by_id = {row["id"]: row for row in read_jsonl(labels)}
    for row in (row for name in files for row in rows_of(data / "reviews", name)):
        if labelled := by_id.get(row["id"]):
            paper = read_markdown(row["text"])
            paper = paper.corrected(row["title"], row["abstract"]) if "abstract" in row else paper
            policy = Policy(evidence_only=True).submitted_to(f"{row['venue']} {row['year']}")
            yield Submission(paper, policy), row["text"], labelled
