"""Submissions labelled with the earlier works that bear on each of their claims.

The labels in `bearing.jsonl` are model-labelled. A work bears on a claim if a reviewer could ask
the authors to compare the two. A claim is given by where its words stand in the text, a cited work
by where its title stands, and each work has the numbers of its claims.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from graphmind.core.lab.measure._grades import Submission, labelled_submissions
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate
from graphmind.core.support.text import fold

LABELS = Path(__file__).parents[1] / "training" / "bearing.jsonl"


@dataclass(frozen=True)
class Compared(Submission):
    claims: Sequence[str]  # The folded words of each.
    works: dict[str, list[int]]  # By a library work's id, or a cited work's folded title.

    def bears(self, candidate: Candidate, claim: Node) -> bool | None:
        """None if the claim or the work has no label."""
        said = fold(claim.statement)
        number = next((i for i, words in enumerate(self.claims) if words in said), None)
        found = self.label(candidate, self.works)
        return None if number is None or found is None else number in found


def compared_submissions(data: Path, files: Sequence[str]) -> Iterator[Compared]:
    for submission, text, row in labelled_submissions(data, files, LABELS):
        claims = [fold(text[start:end]) for start, end in row["claims"]]
        cited = {fold(text[start:end]): numbers for start, end, numbers in row["cited"]}
        yield Compared(submission.paper, submission.policy, claims, cited | row["uncited"])
