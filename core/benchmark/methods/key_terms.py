"""SciMON's view of related work (Wang et al., 2024): key terms from three kinds of neighbour."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from graphmind.core.language.words import words
from graphmind.core.models.terms import specific_terms
from graphmind.core.models.topics import topic_model
from graphmind.core.records.assessment import KeyTerm
from graphmind.core.records.neighbours import Candidate, Neighbourhood
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import sentences

TERMS_A_SOURCE = 10
_WORD_PAIR = re.compile(r"\b(?=([^\W\d_]{3,}[ -][^\W\d_]{3,})\b)")


def key_terms(paper: Paper, neighbourhood: Neighbourhood) -> tuple[KeyTerm, ...]:
    own = _terms(paper.title) | _terms(paper.abstract)
    cited = neighbourhood.in_group("supporting") + neighbourhood.in_group("contrasting")
    similar = neighbourhood.in_group("same_problem") + neighbourhood.in_group("same_method")
    counts = {
        "citation": _works_using(cited),
        "semantic": _works_using(similar),
        "term_graph": _linked_to(own, neighbourhood.candidates),
    }
    return tuple(
        KeyTerm(term=term, source=source, shared=term in own)
        for source, counted in counts.items()
        for term in _most_telling(counted)
    )


def _works_using(candidates: Iterable[Candidate]) -> Counter[str]:
    return Counter(term for c in candidates for term in set().union(*_terms_by_sentence(c)))


def _linked_to(own: set[str], candidates: Iterable[Candidate]) -> Counter[str]:
    """The graph links terms that share a sentence. A term counts once for each such work."""
    linked: Counter[str] = Counter()
    for candidate in candidates:
        by_sentence = _terms_by_sentence(candidate)
        linked.update({term for terms in by_sentence for term in terms if (terms & own) - {term}})
    return linked


def _most_telling(counts: Mapping[str, int]) -> list[str]:
    """By TF-IDF, with no word used twice: "graph neural" and "neural network" are one idea."""
    model = topic_model()
    weights = {term: n * model.rarity[model.vocabulary[term]] for term, n in counts.items()}
    chosen: list[str] = []
    used: set[str] = set()
    for term in sorted(weights, key=lambda term: (-weights[term], term)):
        if len(chosen) < TERMS_A_SOURCE and used.isdisjoint(term.split()):
            chosen.append(term)
            used.update(term.split())
    return chosen


def _terms_by_sentence(candidate: Candidate) -> list[set[str]]:
    return [_terms(text) for text in (candidate.work.title, *sentences(candidate.work.abstract))]


def _terms(text: str) -> set[str]:
    """Two words in a row that the topic model knows as a phrase, and that name a subject."""
    vocabulary = topic_model().vocabulary
    phrases = (" ".join(words(pair)) for pair in _WORD_PAIR.findall(text))
    return {p for p in phrases if " " in p and p in vocabulary and specific_terms(p.split()[0])}
