"""The few hundred works that are worth ranking for a paper."""

import datetime as dt
from dataclasses import dataclass

import numpy as np

from graphmind.core.library.facts import title_hash
from graphmind.core.library.index import Index, Positions
from graphmind.core.library.ranking.precedents import COPY, Precedents, best
from graphmind.core.models.topics import TermIds, Vectors, topic_model, unit
from graphmind.core.records.query import Query

BY_TOPIC, _BY_FEEDBACK, _BY_WORDS, _BY_REVIEWS, _BY_CITATIONS = 150, 80, 50, 120, 40
_NEAR = 1000


@dataclass(frozen=True)
class Shortlist:
    """The candidates for one paper. Its own copies are kept apart, so they affect no score."""

    title: TermIds
    abstract: TermIds
    vector: Vectors
    before: dt.date
    copies: Positions
    near: Positions  # Many more than `works`, by topic alone.
    works: Positions  # Nearest by topic first.
    bm25: Vectors  # Of `works`, as a share of the best score; 0 outside the best matches.
    feedback: Vectors  # The centre of the best matches.
    precedents: Precedents
    likeness: Vectors  # Of each precedent to the paper.


def shortlist(
    index: Index, query: Query, precedents: Precedents, undated: bool = True
) -> Shortlist:
    """Gather earlier works by topic, by BM25, by relevance feedback, and from the precedents."""
    model, earlier = topic_model(), index.earlier(query.before, undated)
    title, abstract = model.paper_terms(query.title, query.abstract)
    [vector] = model.embed_papers([(title, abstract)])
    closeness = index.vectors @ vector
    near = best(closeness, earlier, _NEAR)
    is_copy = (closeness[near] >= COPY) | (index.facts["title"][near] == title_hash(query.title))
    copies, near = near[is_copy], near[~is_copy]
    earlier[copies] = False

    text = f"{query.title} {query.title} {query.abstract}"
    hits = index.like(text, query.before, earlier, _BY_WORDS + len(copies))
    by_words = np.array(list(hits), dtype=np.intp)
    feedback = unit(index.vectors[np.concatenate([near[:10], by_words[:5]])].sum(axis=0))
    by_feedback = near[np.argsort(-index.vectors[near] @ feedback)[:_BY_FEEDBACK]]

    likeness = precedents.likeness(query.title, vector)
    named, _ = precedents.named.most_linked(likeness, _BY_REVIEWS)
    cited, _ = precedents.cited.most_linked(likeness, _BY_CITATIONS)
    by_title = index.titled(precedents.works[np.concatenate([named, cited])])
    by_title = by_title[(by_title >= 0) & earlier[by_title]]

    works = np.unique(np.concatenate([near[:BY_TOPIC], by_feedback, by_words, by_title]))
    works = works[np.argsort(-closeness[works], kind="stable")]
    bm25 = np.array([hits.get(at, 0) for at in works.tolist()], dtype=np.float32)
    return Shortlist(
        title,
        abstract,
        vector,
        query.before,
        copies,
        near,
        works,
        bm25,
        feedback,
        precedents,
        likeness,
    )
