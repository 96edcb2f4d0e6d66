"""Finds the sentence in which authors find fault with a work that they have just cited."""

import re

from graphmind.core.language.cues import cue
from graphmind.core.language.sections import REVIEW_SECTION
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


def criticism_after(paper: Paper, citation: Citation) -> str:
    """The next sentence of the paragraph, if it finds fault with the cited work."""
    for section in paper.body:
        if section.heading == citation.section and REVIEW_SECTION.search(section.heading):
            _, found, after = section.text.partition(citation.sentence)
            following = sentences(after[:800].split("\n\n")[0]) if found else []
            if following and _finds_fault(following[0]):
                return following[0]
    return ""


def _finds_fault(sentence: str) -> bool:
    if _CITES.search(sentence):  # It has moved on to other work.
        return False
    opens_with_turn = _TURNS.match(sentence) or ", however," in sentence[:60]
    return bool(_SETS_APART.match(sentence) or (opens_with_turn and _FAULTS.search(sentence)))
