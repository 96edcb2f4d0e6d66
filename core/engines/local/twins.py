"""An earlier paper that says the same thing. Reviewers' scores hold too few to learn this from."""

from graphmind.core.assessment import Evidence
from graphmind.core.neighbours import Candidate

WORTH_CHECKING = 0.7  # Cosine of topic vectors.
SAME_MEANING = 0.9  # Cosine of the abstracts' sentence vectors.


def find_twin(evidence: Evidence) -> Candidate | None:
    return None
