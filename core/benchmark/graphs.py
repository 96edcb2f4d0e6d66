"""A data set with each paper's two graphs: its own hierarchy, and its related papers."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from graphmind.core.benchmark.conditions import conditions
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.methods.base import Setup, Subject
from graphmind.core.benchmark.methods.pipelined import run_pipeline
from graphmind.core.export.json_report import report_json
from graphmind.core.support.cache import DATA_SETS, Cache
from graphmind.core.support.jobs import explain
from graphmind.core.support.parallel import run_all
from graphmind.core.support.record import fingerprint


def with_graphs(papers: Sequence[ScoredPaper], setup: Setup) -> Iterator[dict[str, Any]]:
    """Each paper as it is saved, plus `graph` and `neighbours`, or `error`."""
    cache, run = Cache.named("graphs", DATA_SETS), fingerprint(setup, conditions(setup, ()))

    def remembered(paper: ScoredPaper) -> bytes:
        if (graphs := cache.get(key := fingerprint(run, paper))) is None:
            cache.put(key, graphs := json.dumps(_graphs(paper, setup)).encode())
        return graphs

    for paper, graphs in run_all(remembered, papers):
        added = {"error": explain(graphs)} if isinstance(graphs, Exception) else json.loads(graphs)
        yield json.loads(paper.as_line()) | added


def _graphs(paper: ScoredPaper, setup: Setup) -> dict[str, Any]:
    report = run_pipeline(setup, Subject(paper), evidence_only=True, reranked=True)
    printed = report_json(report)
    pairs = zip(printed["neighbours"], report.neighbourhood.neighbours, strict=True)
    neighbours = [
        fields | {"abstract": n.work.abstract, "contexts": [c.sentence for c in n.citations]}
        for fields, n in pairs
    ]
    return {"graph": printed["graph"], "neighbours": neighbours, "searches": printed["searches"]}
