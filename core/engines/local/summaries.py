"""What a neighbour does, and how it stands to the paper. Every quotation is verbatim."""

from collections.abc import Sequence
from pathlib import Path

from graphmind.core.engines.local.citations import objection_to, stance_in
from graphmind.core.engines.local.comparison import quoted, terms_in
from graphmind.core.engines.local.keywords import ranked_terms
from graphmind.core.language.cues import (
    AFTERTHOUGHT,
    HOUSEKEEPING,
    OFFER,
    OWN,
    PERFORMANCE,
    is_vague,
)
from graphmind.core.models.abstracts import is_background
from graphmind.core.models.terms import shared_share
from graphmind.core.records.neighbours import Neighbour, Polarity, Work
from graphmind.core.records.paper import Citation, Paper
from graphmind.core.support.text import sentences, shorten

QUOTE_LIMIT = 300
_KEY_TERMS = 12
_CITING: dict[Polarity, str] = {
    "supporting": "This paper draws on it",
    "contrasting": "This paper sets itself apart from it",
    "mention": "This paper only mentions it",
}


def summarise(paper: Paper, neighbour: Neighbour, weights: Path) -> str:
    terms = ranked_terms(paper.title, paper.abstract, " ".join(s.text for s in paper.body))
    parts = (
        _what_it_does(neighbour.work, paper, weights),
        _shared_terms(neighbour, terms),
        _citing(paper, neighbour, weights),
    )
    return " ".join(filter(None, parts))


def _what_it_does(work: Work, paper: Paper, weights: Path) -> str:
    lines = sentences(work.abstract)
    if not lines:
        return f"Only the title of this work is known: “{work.title}”."
    background = is_background(lines, weights)
    first_own = next((line for line in lines if OWN.search(line)), "")

    def telling(i: int) -> float:
        line = lines[i]
        return (
            1.0 * bool(OFFER.search(line))
            + 0.4 * (line == first_own)
            + shared_share(work.title, line)
            + shared_share(line, paper.abstract)
            - 1.0 * background[i]
            - 1.2 * is_vague(line)
            - 0.5 * bool(PERFORMANCE.search(line))
            - 0.6 * bool(AFTERTHOUGHT.search(line[:30]))
            - 2.0 * bool(HOUSEKEEPING.search(line))
            - 0.5 * (not 60 < len(line) < QUOTE_LIMIT)
        )

    key = lines[max(range(len(lines)), key=telling)]
    return f"Its abstract says: “{shorten(key, QUOTE_LIMIT)}”"


def _shared_terms(neighbour: Neighbour, terms: Sequence[str]) -> str:
    text = f"{neighbour.work.title}. {neighbour.work.abstract}"
    shared = terms_in(terms[:_KEY_TERMS], text) or terms_in(terms, text, limit=2)
    if not shared:
        return ""
    if neighbour.stance == "supporting":
        return f"It shares this paper's concern with {quoted(shared)}."
    return f"Both papers deal with {quoted(shared)}."


def _citing(paper: Paper, neighbour: Neighbour, weights: Path) -> str:
    if not neighbour.citations:
        return "This paper does not cite it." if neighbour.cited is False else ""
    judged = [(stance_in(paper, citation, weights), citation) for citation in neighbour.citations]

    def fit(pair: tuple[Polarity, Citation]) -> tuple[bool, bool, bool]:
        polarity, citation = pair
        whole = 50 < len(citation.sentence) < QUOTE_LIMIT and citation.sentence[0].isupper()
        return polarity == neighbour.stance, polarity != "mention", whole

    polarity, citation = max(judged, key=fit)
    place = f" ({citation.section})" if citation.section else ""
    if polarity == "contrasting" and (objection := objection_to(paper, citation)):
        return f"This paper cites it and then objects{place}: “{shorten(objection, QUOTE_LIMIT)}”"
    is_others_voice = polarity == "supporting" and not OWN.search(citation.sentence)
    is_comparison = polarity == "supporting" and " compar" in citation.sentence
    lead = "This paper cites it" if is_others_voice or is_comparison else _CITING[polarity]
    return f"{lead}{place}: “{shorten(citation.sentence, QUOTE_LIMIT)}”"
