"""Joins the cited works and the search results into one list, with each work once."""

from graphmind.core.pipeline.related.cited import CitedWorks
from graphmind.core.pipeline.related.semantic import SimilarWorks
from graphmind.core.records.neighbours import Candidate, RelatedWork
from graphmind.core.works.identity import WorkIndex
from graphmind.core.works.titles import similar_title


def merge(cited: CitedWorks, similar: SimilarWorks) -> RelatedWork:
    set_aside = cited.set_aside | similar.set_aside
    candidates = {c.work.id: c for c in cited.candidates if c.work not in set_aside}
    index = WorkIndex((c.work, c) for c in candidates.values())
    by_entry = {c.reference_id: c for c in candidates.values()}
    for found in similar.candidates:
        if known := index.get(found.work) or _same_entry(by_entry.get(found.reference_id), found):
            scores = found.model_dump(include={"rank", "problem_similarity", "method_similarity"})
            if found.work.abstract and not known.work.abstract:
                scores |= {"work": found.work, "similarity": found.similarity}
            candidates[known.work.id] = known.but(**scores)
        else:
            candidates[found.work.id] = found
    return RelatedWork(
        candidates=tuple(candidates.values()),
        searches=similar.searches,
        references=cited.references,
        set_aside=set_aside,
    )


def _same_entry(cited: Candidate | None, found: Candidate) -> Candidate | None:
    """The cited work, if it is the found one under a slightly misread title or other authors."""
    return cited if cited and similar_title(cited.work.title, found.work.title) else None
