"""Judges a citing sentence: what it does with the cited work, and how much it tells about it."""

import re
from functools import lru_cache
from pathlib import Path

import numpy as np

from graphmind.core.language.sections import named_role
from graphmind.core.language.words import stem
from graphmind.core.models.linear import Features, Scores, bag, load, tokenize, with_pairs
from graphmind.core.models.terms import shared_share
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.paper import Citation

FUNCTIONS = ("mentions", "describes", "uses", "builds on", "compares", "contrasts")
_TARGET, _OTHER = "citedwork", "otherwork"
_CITATIONS = re.compile(r"\([^()]*\b(?:19|20)\d\d[a-z]?\s*\)|\[[\d\s,;–-]+\]|\bet al\.?")
_CUES = {
    "own": r"we|our|ours|us|(this|present|current) (paper|work|study)|the proposed|here",
    "unlike": r"unlike|(in|by) contrast|contrary|contrasts? (with|to)|as opposed|depart\w*"
    r"|deviat\w*|differ(s|ed|ing)?|different(ly)? (from|to|than)|differences?|distinct from"
    r"|distinguish\w* (our|us)|contradict\w*|disagree\w*|inconsistent",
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


def function_chances(citation: Citation, weights: Path = WEIGHTS) -> Scores:
    """The probability of each of FUNCTIONS."""
    odds = np.exp(load("citation_functions", weights).scores(citation_features(citation)))
    chances: Scores = odds / odds.sum()
    return chances


def telling(citation: Citation, title: str) -> float:
    """The log-odds that the sentence, shown alone under the work's title, says something of it."""
    return float(load("citation_quotes").scores(quote_features(citation, title))[0])


def quote_features(citation: Citation, title: str) -> Features:
    return {**citation_features(citation), "title": 2 * shared_share(title, citation.sentence)}


@lru_cache(maxsize=2048)
def citation_features(citation: Citation) -> Features:
    """Words and cues count both anywhere and beside the marker, as a sentence may cite several."""
    sentence = citation.sentence
    if citation.marker:
        sentence = sentence.replace(citation.marker, f" {_TARGET} ", 1)
    words = tokenize(_CITATIONS.sub(_placeholder, sentence))
    at = words.index(_TARGET) if _TARGET in words else len(words)
    stems = list(map(stem, words))
    before, after = stems[:at], stems[at + 1 :]
    cues, role = _cues(words), named_role(citation.section)
    voice = "own" if "own" in cues else "others"
    brackets = next((group for group in _CITATIONS.findall(sentence) if _TARGET in group), "")
    flags = [
        *cues,
        *(f"{cue} {voice}" for cue in cues),
        *(f"{cue} before" for cue in _cues(words[max(at - 7, 0) : at])),
        *(f"{cue} after" for cue in _cues(words[at + 1 : at + 8])),
        *(f"in {role}", f"in {role} {voice}"),
        f"beside {min(tokenize(brackets).count('0'), 3)}",
        f"others {min(words.count(_OTHER), 3)}",
        f"in brackets {sentence.partition(_TARGET)[0].rstrip()[-1:] in ('(', ';', ',')}",
        f"words before {min(at // 3, 6)}",
        f"words after {min(len(after) // 4, 5)}",
        f"words {min(len(words) // 8, 7)}",
        *(f"starts {' '.join(stems[:n])}" for n in (1, 2)),
        *(f"follows {' '.join(before[-n:])}" for n in (1, 2)),
        *(f"precedes {' '.join(after[:n])}" for n in (1, 2)),
    ]
    return {
        **bag("w ", with_pairs(stems), 2),
        **bag("b ", before, 0.8),
        **bag("a ", after, 0.8),
        **bag("just b ", before[-6:], 0.8),
        **bag("just a ", after[:6], 0.8),
        **bag("heading ", map(stem, tokenize(citation.section)), 0.5),
        **dict.fromkeys(flags, 0.45),
    }


def _cues(words: list[str]) -> list[str]:
    text = " ".join(words)
    return [name for name, pattern in _PATTERNS.items() if pattern.search(text)]


def _placeholder(match: re.Match[str]) -> str:
    if match[0].startswith("et al"):
        return " "
    return f" {_TARGET if _TARGET in match[0] else _OTHER} "
