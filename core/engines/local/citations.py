"""Whether a citing sentence builds on a work, sets the paper against it, or only mentions it."""

import math
from collections.abc import Sequence
from pathlib import Path

from graphmind.core.experiments.treatment import treatments
from graphmind.core.language.criticism import criticism_after
from graphmind.core.models.citations import FUNCTIONS, citation_features, function_chances
from graphmind.core.models.linear import load
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.neighbours import Polarity
from graphmind.core.records.paper import Citation, Paper

STANCES: dict[str, Polarity] = {
    **dict.fromkeys(("mentions", "describes"), "mention"),
    **dict.fromkeys(("uses", "builds on"), "supporting"),
    **dict.fromkeys(("compares", "contrasts"), "contrasting"),
}
# The say of the model that public sets taught, and a lead for the rarest stance, in log-odds.
_PUBLIC, _LEAD = 0.9, 2.0


def stances(paper: Paper, citations: Sequence[Citation], weights: Path) -> list[Polarity]:
    """Each sentence's stance. The paper sets itself against no work that it only mentions.

    Of such works, about four in five that read as contrasting by one sentence are not.
    """
    treated = treatments(paper, {})
    every = [(c, treated[r.id] == "mentioned") for r in paper.references for c in r.citations]
    passing = {c for c, only in every if only} - {c for c, only in every if not only}
    own = (stance_in(paper, citation, weights) for citation in citations)
    return [
        "mention" if stance == "contrasting" and citation in passing else stance
        for citation, stance in zip(citations, own, strict=True)
    ]


def stance_in(paper: Paper, citation: Citation, weights: Path) -> Polarity:
    """The sentence's own stance, or contrasting for a mention that the next sentence objects to."""
    polarity = classify_citation(citation, weights)
    return "contrasting" if polarity == "mention" and criticism_after(paper, citation) else polarity


def classify_citation(citation: Citation, weights: Path = WEIGHTS) -> Polarity:
    chances = dict.fromkeys(STANCES.values(), 0.0)
    for function, chance in zip(FUNCTIONS, function_chances(citation, weights), strict=True):
        chances[STANCES[function]] += chance
    [public] = load("stance_contrasting", weights).log_odds([citation_features(citation)])
    chances["contrasting"] *= math.exp(_PUBLIC * public + _LEAD)
    return max(chances, key=chances.__getitem__)
