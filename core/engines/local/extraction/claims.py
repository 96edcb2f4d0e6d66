"""Chooses a paper's claims: for each contribution, the sentence that states it best.

One model reads each sentence's wording, and a second judges which two say the same. A third picks
the main claim, and a fourth adds claims for as long as it finds a contribution that is new.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from graphmind.core.engines.local.extraction.drafts import Draft
from graphmind.core.engines.local.extraction.outline import Line, Part
from graphmind.core.engines.local.extraction.statements import Candidates, Statements
from graphmind.core.engines.local.labels.sentences import claim_label
from graphmind.core.experiments.network import Matrix, load_network, softmax
from graphmind.core.models.linear import load
from graphmind.core.models.topics import WEIGHTS

MAX_CLAIMS = 5
LIKELY = 0.35  # The least probability that a further claim is a new contribution.
_ANY = 0.25  # A paper whose likeliest sentence falls below this states no contribution.


def find_claims(
    title: str, parts: Sequence[Part], name: str, weights: Path = WEIGHTS
) -> list[Draft]:
    """The main claim first, and the rest in the paper's order."""
    lines = claim_lines(Statements(title, parts, name), weights)
    lines[1:] = sorted(lines[1:], key=lambda line: line.position)
    return [Draft(claim_label(line.text, name), line) for line in lines]


def claim_lines(
    statements: Statements, weights: Path = WEIGHTS, limit: int = MAX_CLAIMS, least: float = LIKELY
) -> list[Line]:
    """Up to `limit` sentences, each the likeliest to add a contribution to those before it."""
    if not statements.lines:
        return []
    wording = load("claims_wording", weights)
    kinds = softmax(np.array([wording.scores(row) for row in statements.wording()]))
    candidates = Candidates(statements, kinds)
    if candidates.states.max() < _ANY:
        return []
    same = sameness(load_network("claims_pairs", weights).probabilities(candidates.pairs()))
    main = load_network("claims_main", weights).probabilities(candidates.in_context(same))
    chosen = [main_claim(candidates, main)]
    while len(chosen) < limit:
        further = load_network("claims_further", weights)
        chances = further.probabilities(candidates.after(chosen, same))
        merits = _merit(chances) * (1 - chances[:, 0] > least)
        merits[chosen] = 0
        if not merits.any():
            break
        chosen.append(int(merits.argmax()))
    return [candidates.lines[i] for i in chosen]


def sameness(pairs: Matrix) -> Matrix:
    """How likely each two candidates state the same contribution, if both state one."""
    size = round(len(pairs) ** 0.5)
    same: Matrix = pairs[:, 2] / (pairs[:, 1:].sum(axis=1) + 1e-9)
    return same.reshape(size, size)


def main_claim(candidates: Candidates, chances: Matrix) -> int:
    """The main contribution's best statement. One in the abstract counts double."""
    in_abstract = np.array([line.role == "abstract" for line in candidates.lines])
    return int((_merit(chances) * (1 + in_abstract)).argmax())


def _merit(chances: Matrix) -> Matrix:
    """The columns are: not wanted, a statement of what is wanted, and its best statement."""
    return chances @ np.array([0, 0.5, 1], dtype=np.float32)
