"""Running the evidence benchmark: the library's search and two baselines, on the test papers."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from graphmind.core.benchmark import datasets
from graphmind.core.benchmark.conditions import ranker_id
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.evidence.rankings import (
    DEPTH,
    Benchmark,
    NamedWork,
    Ranking,
    ReviewedPaper,
    System,
)
from graphmind.core.lab.measure._prior_art import index_of
from graphmind.core.library import Library
from graphmind.core.models.topics import topic_model
from graphmind.core.records.neighbours import Work
from graphmind.core.records.policy import Policy
from graphmind.core.records.query import Query
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import fold
from graphmind.core.works.screen import Screen

ASKED = DEPTH + 5  # The paper itself, and any removed work, is then taken out.


def run(data: Path, library: Library, commit: str) -> Benchmark:
    scored = {p.id: p for p in datasets.load(data / "benchmark/iclr2026.jsonl.xz", "test")}
    rows = (row for row in read_jsonl(data / "prior-art/named.jsonl.xz") if row["id"] in scored)
    reviewed = (_reviewed(row, scored[row["id"]]) for row in rows)
    papers = [paper for paper in reviewed if paper.named]
    searches = dict(_searches(library))
    rankings: dict[str, dict[str, Ranking]] = {name: {} for name in searches}
    for paper in papers:
        screen = Screen(scored[paper.id].brief(), Policy())
        for name, search in searches.items():
            found = [w for w in search(screen.query) if fold(w.title) != fold(paper.title)]
            rankings[name][paper.id] = Ranking.of(paper, [(w.id, w.title) for w in found])
    first = scored[papers[0].id]
    return Benchmark(
        venue=f"{first.venue} {first.year}",
        deadline=first.submitted,
        library_size=len(library),
        ranker=ranker_id(),
        commit=commit,
        papers=papers,
        systems=[System(name=name, rankings=ranked) for name, ranked in rankings.items()],
    )


def _reviewed(row: dict[str, Any], paper: ScoredPaper) -> ReviewedPaper:
    named = [
        NamedWork(
            id=work["work"],
            title=work["work_title"],
            year=work["work_year"],
            in_library=work["in_library"],
            objected=work["relation"] == "overlap",
        )
        for work in row["named"]
        if work["earlier"] is not False
    ]
    return ReviewedPaper(id=paper.id, title=paper.title, area=paper.primary_area, named=named)


def _searches(library: Library) -> Iterator[tuple[str, Callable[[Query], list[Work]]]]:
    index, model = index_of(library), topic_model()

    def by_topic(query: Query) -> list[Work]:
        [vector] = model.embed_papers([model.paper_terms(query.title, query.abstract)])
        cosines = np.where(index.earlier(query.before), index.vectors @ vector, -1)
        nearest = np.argpartition(-cosines, ASKED)[:ASKED]
        return library.works_at(index, nearest[np.argsort(-cosines[nearest])].tolist())

    def by_words(query: Query) -> list[Work]:
        text, earlier = f"{query.title}. {query.abstract}", index.earlier(query.before)
        return library.works_at(index, list(index.like(text, query.before, earlier, ASKED)))

    yield "GraphMind", lambda query: library.similar(query, ASKED, undated=False)
    yield "Topic vectors", by_topic
    yield "BM25", by_words
