"""A citation's stance, read together with the text around it."""

from pathlib import Path

from graphmind.core.engines.local.stance import classify_citation
from graphmind.core.language.criticism import criticism_after
from graphmind.core.language.cues import cue
from graphmind.core.language.sections import REVIEW_SECTION
from graphmind.core.records.neighbours import Polarity
from graphmind.core.records.paper import Citation, Paper

_COMPARED = cue(r"we (\w+ )?compared? .{0,60}(with|to|against)|baselines?(?! model| score)")
_REUSED = cue(r"follow\w*(?! (\w+ )?(baselines|methods))|same|similar\w*|adopt\w*|based on|as in")


def stance_in(paper: Paper, citation: Citation, weights: Path) -> Polarity:
    """The classifier's stance, or contrasting for a baseline and before a criticism."""
    polarity = classify_citation(citation, weights)
    if polarity == "mention" and criticism_after(paper, citation):
        return "contrasting"
    is_baseline = _COMPARED.search(citation.sentence) or citation.section.lower() == "baselines"
    if is_baseline and citation.section and not REVIEW_SECTION.search(citation.section):
        return polarity if _REUSED.search(citation.sentence) else "contrasting"
    return polarity
