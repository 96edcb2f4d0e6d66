"""How alike a paper and other works are."""

from collections.abc import Sequence

from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper


def similarities(text: str, others: Sequence[str]) -> list[float]:
    vectors = topic_vectors([text, *others])
    return [round(float(cosine), 4) for cosine in vectors[1:] @ vectors[0]]


def with_similarity(paper: Paper, candidates: Sequence[Candidate]) -> tuple[Candidate, ...]:
    texts = [f"{c.work.title}. {c.work.abstract}" for c in candidates]
    scores = similarities(f"{paper.title}. {paper.abstract}", texts)
    return tuple(c.but(similarity=score) for c, score in zip(candidates, scores, strict=True))
