"""A citation's stance, read together with the text around it."""

import re
from pathlib import Path

from graphmind.core.engines.local.stance import REVIEW_SECTION, classify_citation
from graphmind.core.language.cues import cue
from graphmind.core.records.neighbours import Polarity
from graphmind.core.records.paper import Citation, Paper
from graphmind.core.support.text import sentences

_SETS_APART = cue(
    r"((in|by) contrast|unlike|different(ly)? from|instead|in comparison)\b.*\b(we|our|ours)",
    r"our \w+ (differs|is different)",
)
_TURNS = cue(r"however|nonetheless|nevertheless|unfortunately|yet|but|despite|(al)?though|while")
_FAULTS = cue(
    r"fail\w*|suffer\w*|limit\w+|lack\w*|ignor\w+|restrict\w*|neglect\w*|overlook\w*|struggl\w+",
    r"not|cannot|none|unable|only|rel(y|ies|ied)|requir\w+|assum\w+|expensive|costly|we|our",
)
_CITES = re.compile(r"\b(19|20)\d\d[a-z]?[)\];]|\[\d+[\],]")
_COMPARED = cue(r"we (\w+ )?compared? .{0,60}(with|to|against)|baselines?(?! model| score)")
_REUSED = cue(r"follow\w*(?! (\w+ )?(baselines|methods))|same|similar\w*|adopt\w*|based on|as in")


def stance_in(paper: Paper, citation: Citation, weights: Path) -> Polarity:
    """The classifier's stance, or contrasting for a baseline and before an objection."""
    polarity = classify_citation(citation, weights)
    if polarity == "mention" and objection_to(paper, citation):
        return "contrasting"
    is_baseline = _COMPARED.search(citation.sentence) or citation.section.lower() == "baselines"
    if is_baseline and citation.section and not REVIEW_SECTION.search(citation.section):
        return polarity if _REUSED.search(citation.sentence) else "contrasting"
    return polarity


def objection_to(paper: Paper, citation: Citation) -> str:
    """The next sentence of the paragraph, if it finds fault with the cited work."""
    for section in paper.body:
        if section.heading == citation.section and REVIEW_SECTION.search(section.heading):
            _, found, after = section.text.partition(citation.sentence)
            following = sentences(after[:800].split("\n\n")[0]) if found else []
            if following and _objects(following[0]):
                return following[0]
    return ""


def _objects(sentence: str) -> bool:
    if _CITES.search(sentence):  # It has moved on to other work.
        return False
    opens_with_turn = _TURNS.match(sentence) or ", however," in sentence[:60]
    return bool(_SETS_APART.match(sentence) or (opens_with_turn and _FAULTS.search(sentence)))
