"""Whether a citing sentence builds on a work, sets the paper against it, or only mentions it."""

import re
from pathlib import Path

from graphmind.core.language.sections import REVIEW_SECTION
from graphmind.core.models.linear import Features, bag, load, tokenize, with_pairs
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.neighbours import Polarity
from graphmind.core.records.paper import Citation

_TARGET = "citedwork"
_OTHER_CITATION = re.compile(r"\([^()]*\b(?:19|20)\d\d[a-z]?\s*\)|\[[\d\s,;–-]+\]|\bet al\.?")
_CUES = {
    "own": r"we|our|ours|us|(this|present|current) (paper|work|study)|the proposed|here",
    "unlike": r"unlike|(in|by) contrast|contrary|contrasts?|as opposed|depart\w*|deviat\w*"
    r"|differ(s|ed|ing)?|different(ly)? (from|to|than)|differences?|distinct from|distinguish\w* "
    r"(our|us)|contradict\w*|disagree\w*|inconsistent",
    "instead": r"instead|rather than|whereas|on the other hand|alternative\w*",
    "but": r"however|but|although|though|while|yet|despite|nevertheless|unfortunately",
    "beats": r"out ?perform\w*|surpass\w*|beats?|beating|exceed\w*|superior|inferior"
    r"|underperform\w*|improve\w* (up)?on|(improve\w*|gains?|advantages?) (\w+ ){0,5}over",
    "than": r"(?<!rather )than",
    "comparative": r"better|worse|higher|lower|faster|slower|simpler|fewer|smaller|larger|less"
    r"|improve\w*|gains?|reduc\w+|behind|below",
    "versus": r"compared (to|with)|(in|by) comparison|relative to|vs|versus",
    "compare": r"compar(e|es|ing|isons?)|baselines?|against",
    "negation": r"not|no|cannot|neither|nor|without|never|none",
    "flaw": r"fail\w*|suffer\w*|limit(ed|s|ations?)|drawbacks?|shortcomings?|lack\w*|ignor\w+"
    r"|restrict\w*|unable|only|expensive|overlook\w*|neglect\w*|struggl\w+|weakness\w*|poor\w*",
    "use": r"us(e|ed|ing)|adopt\w*|employ\w*|utili[sz]\w*|appl(y|ied)|borrow\w*|leverage"
    r"|taken from|provided by|initiali[sz]\w*|implement\w*|train(ed)?|evaluated?",
    "follow": r"follow(s|ed|ing)?|as (in|described|proposed|suggested|done)|inspir\w+|based on"
    r"|buil[dt]\w* (up)?on|extend\w*|extension|adapt(ed)?|motivated by|according to",
    "alike": r"similar\w*|same|like|consistent with|in line with|agree\w*|confirm\w*|analog\w+"
    r"|akin|resembl\w+|comparable|corroborat\w+",
    "survey": r"ha(s|ve) (\w+ )?been|recent\w*|such as|e g|for (example|instance)|several|many|see",
}
_PATTERNS = {name: re.compile(rf"\b(?:{pattern})\b") for name, pattern in _CUES.items()}
_WORKING_SECTION = re.compile(r"method|approach|model|experiment|set-?up|implement", re.IGNORECASE)
_SECTION_EFFECT = 0.5  # In log-odds. Set by judgement, as the training sets name no sections.


def classify_citation(citation: Citation, weights: Path = WEIGHTS) -> Polarity:
    features = citation_features(citation)
    if load("stance_contrasting", weights).scores(features)[0] > 0:
        return "contrasting"
    support = load("stance_supporting", weights).scores(features)[0]
    if REVIEW_SECTION.search(citation.section) and "own" not in features:
        support -= _SECTION_EFFECT
    elif _WORKING_SECTION.search(citation.section):
        support += _SECTION_EFFECT
    return "supporting" if support > 0 else "mention"


def citation_features(citation: Citation) -> Features:
    """Cues count both anywhere and beside the marker, as one sentence may cite several works."""
    sentence = citation.sentence
    if citation.marker:
        sentence = sentence.replace(citation.marker, f" {_TARGET} ", 1)
    tokens = tokenize(_OTHER_CITATION.sub(_blank_unless_target, sentence))
    at = tokens.index(_TARGET) if _TARGET in tokens else len(tokens)
    before, after = tokens[max(0, at - 7) : at], tokens[at + 1 : at + 8]
    cues = _cues(tokens)
    voice = "own" if "own" in cues else "others"
    flags = [
        *cues,
        *(f"{cue} {voice}" for cue in cues),
        *(f"{cue} before" for cue in _cues(before)),
        *(f"{cue} after" for cue in _cues(after)),
    ]
    return bag("w ", with_pairs(tokens)) | bag("b ", before[-3:], 0.4) | dict.fromkeys(flags, 0.5)


def _cues(tokens: list[str]) -> list[str]:
    text = " ".join(tokens)
    return [name for name, pattern in _PATTERNS.items() if pattern.search(text)]


def _blank_unless_target(match: re.Match[str]) -> str:
    return f" {_TARGET} " if _TARGET in match.group() else " "
