"""What a neighbour does, and how it stands to the paper. Every quotation is verbatim."""

import re
from collections.abc import Sequence

from graphmind.core.engines.local.abstracts import is_background
from graphmind.core.engines.local.claims import HOUSEKEEPING, PERFORMANCE
from graphmind.core.engines.local.comparison import quoted, terms_in, terms_not_in
from graphmind.core.engines.local.keywords import ranked_terms
from graphmind.core.engines.local.stance import classify_citation
from graphmind.core.engines.local.terms import shared_share
from graphmind.core.neighbours import Neighbour, Polarity, Work
from graphmind.core.paper import Citation, Paper
from graphmind.core.text import sentences, shorten

QUOTE_LIMIT = 300
_ANNOUNCES = re.compile(
    r"\b(we|paper|work|article) (\w+ )?(propos|introduc|present|develop|describ|design|show)", re.I
)
_CITING: dict[Polarity, str] = {
    "supporting": "This paper draws on it",
    "contrasting": "This paper sets itself apart from it",
    "mention": "This paper only mentions it",
}


def summarise(paper: Paper, neighbour: Neighbour) -> str:
    terms = ranked_terms(paper.title, paper.abstract)
    parts = (_what_it_does(neighbour.work, paper), _relation(neighbour, terms), _citing(neighbour))
    return " ".join(filter(None, parts))


def _what_it_does(work: Work, paper: Paper) -> str:
    lines = sentences(work.abstract)
    if not lines:
        return "No abstract was found for this work, so only its title could be compared."

    def telling(pair: tuple[str, bool]) -> float:
        line, background = pair
        return (
            bool(_ANNOUNCES.search(line))
            + shared_share(work.title, line)
            + shared_share(line, paper.abstract)
            - background
            - 0.5 * bool(PERFORMANCE.search(line))
            - 2 * bool(HOUSEKEEPING.search(line))
            - 0.5 * (not 60 < len(line) < QUOTE_LIMIT)
        )

    key, _ = max(zip(lines, is_background(lines), strict=True), key=telling)
    return f"In its authors' words: “{shorten(key, QUOTE_LIMIT)}”"


def _relation(neighbour: Neighbour, terms: Sequence[str]) -> str:
    text = f"{neighbour.work.title}. {neighbour.work.abstract}"
    shared = terms_in(terms, text)
    if not shared:
        is_cited = bool(neighbour.citations)
        return "" if is_cited else "It shares none of this paper's key terms, so the link is loose."
    common = f"Both papers deal with {quoted(shared)}"
    missing = terms_not_in(terms[:12], text) if neighbour.work.abstract else []
    if neighbour.stance == "contrasting" and missing:
        return f"{common}, but its abstract says nothing of {quoted(missing, 'or')}."
    if neighbour.group == "same_method" and neighbour.stance == "supporting":
        return f"{common}, so it is a precedent for the approach taken here."
    return f"{common}."


def _citing(neighbour: Neighbour) -> str:
    if not neighbour.citations:
        return "This paper does not cite it." if neighbour.cited is False else ""
    judged = [(classify_citation(citation), citation) for citation in neighbour.citations]

    def fit(pair: tuple[Polarity, Citation]) -> tuple[bool, bool, bool]:
        polarity, citation = pair
        whole = 50 < len(citation.sentence) < QUOTE_LIMIT
        return polarity == neighbour.stance, polarity != "mention", whole

    polarity, citation = max(judged, key=fit)
    place = f" ({citation.section})" if citation.section else ""
    return f"{_CITING[polarity]}{place}: “{shorten(citation.sentence, QUOTE_LIMIT)}”"
