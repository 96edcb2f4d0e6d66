"""The sentences in which a paper states its problem, its method and its results."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from graphmind.core.language.cues import BOAST, HOUSEKEEPING, OFFER, OWN, ROUTINE, cue, is_vague
from graphmind.core.language.sections import Role, is_quotable, section_roles
from graphmind.core.models.abstracts import is_only_background
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.terms import specific_terms
from graphmind.core.models.topics import Vectors
from graphmind.core.records.alignment import Aspect
from graphmind.core.records.paper import Paper, Quote, Section
from graphmind.core.support.text import sentences

MOST_EXCERPTS = 1500
_RESULT = cue(
    BOAST.pattern,
    r"(we|results?|evaluations?|analysis) (\w+ ){0,3}(show|demonstrat|reveal|confirm)\w*",
    r"we (\w+ )?(find|found|observe|prove|obtain|achieve)|experiment(s|al(ly)?)|empirical(ly)?",
    r"achiev(es|ed|ing)|improve[sd]|\d+(\.\d+)? ?(\\?%|×)|better than|faster than",
)
_GAP = cue(
    r"however|unfortunately|despite|yet|remains?|challeng\w+|difficult\w*|expensive|costly|cannot",
    r"lack\w*|limit(s|ed|ations?)|fail\w*|suffer\w*|struggl\w+|problems?|bottleneck|preclud\w+",
)
CITES = re.compile(r"\[\d+[\d,;– -]*\]|\b(?:19|20)\d\d[a-z]?[);\]]|\bet al\b")


class Excerpt(NamedTuple):
    quote: Quote
    aspect: Aspect
    weight: float  # How well it speaks for its paper, as a bonus to a similarity.


class Excerpts(NamedTuple):
    items: tuple[Excerpt, ...]
    vectors: Vectors


@lru_cache(maxsize=16)
def excerpts_of(paper: Paper) -> Excerpts:
    """In the paper's order. What it says of other people's work is left out."""
    unique = {e.quote.text: e for e in reversed([*islice(_excerpts(paper), MOST_EXCERPTS)])}
    items = tuple(reversed(unique.values()))
    return Excerpts(items, topic_vectors([excerpt.quote.text for excerpt in items]))


def _excerpts(paper: Paper) -> Iterator[Excerpt]:
    lines = sentences(paper.abstract)
    for line, background in zip(lines, is_only_background(lines), strict=True):
        if not HOUSEKEEPING.search(line):
            aspect: Aspect = "problem" if background else _own_aspect(line)
            yield _excerpt(Quote(text=line, section="Abstract", verified=True), aspect, 0.06)
    for section, role in zip(paper.body, section_roles(paper.body), strict=True):
        for quote in _quotes(section):
            if body_aspect := _aspect(quote.text, role):
                weight = 0.03 * (role == "introduction") + 0.03 * bool(OWN.search(quote.text))
                yield _excerpt(quote, body_aspect, weight)


def _excerpt(quote: Quote, aspect: Aspect, weight: float) -> Excerpt:
    return Excerpt(quote, aspect, weight - 0.12 * is_vague(quote.text))


def _quotes(section: Section) -> Iterator[Quote]:
    offset = 0
    for line in sentences(section.text):
        offset = max(offset, section.text.find(line[:40], offset))
        is_prose = is_quotable(line) and "=" not in line
        if is_prose and len(specific_terms(line)) > 3 and not HOUSEKEEPING.search(line):
            page = section.page_at(offset)
            yield Quote(text=line, section=section.heading, page=page, verified=True)


def _aspect(sentence: str, role: Role) -> Aspect | None:
    own = bool(OWN.search(sentence))
    if role == "introduction" and not own and _GAP.search(sentence):
        return "problem"
    if role == "background" or (CITES.search(sentence) and not own):
        return None
    if role == "method":
        return None if ROUTINE.search(sentence) else "method"
    if role == "experiments":
        return "result" if _RESULT.search(sentence) else None
    return _own_aspect(sentence) if own else None


def _own_aspect(sentence: str) -> Aspect:
    return "result" if _RESULT.search(sentence) and not OFFER.search(sentence) else "method"
