"""The evidence benchmark: how much of the work that reviewers named each search finds."""

from functools import partial

import streamlit as st

from graphmind.components.benchmark import charts
from graphmind.components.benchmark.parts import KEPT, hint, table, table_row, with_interval
from graphmind.components.benchmark.uploads import on_disk
from graphmind.components.choosing import chosen_in_url
from graphmind.components.notices import action, errors_shown, notify
from graphmind.components.text import html, plain
from graphmind.components.widgets import download_button, section
from graphmind.core.benchmark.conditions import ranker_id
from graphmind.core.benchmark.evidence import rankings
from graphmind.core.benchmark.evidence.rankings import Benchmark
from graphmind.core.benchmark.evidence.recall import (
    DEPTHS,
    Papers,
    answers,
    by_age,
    by_area,
    recall,
    share_in_library,
)
from graphmind.core.support.files import to_csv
from graphmind.core.support.text import count, listing, shorten

HEADLINE_DEPTH = 20


def wants_objections() -> bool:
    names = {"all": "All named work", "objections": "Overlap objections"}
    return chosen_in_url("Works", "works", names, width=200) == "objections"


def show() -> None:
    benchmark = rankings.load()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        objections = wants_objections()
        papers = answers(benchmark, objections=objections)
        curves = {system.name: recall(papers, system) for system in benchmark.systems}
        at = DEPTHS.index(HEADLINE_DEPTH)
        shares = listing([f"{curve[at].value:.0%} for {name}" for name, curve in curves.items()])
        html("<p>The share among the first {} results is {}.</p>", HEADLINE_DEPTH, shares)
    if clicked := charts.recall_curves(curves, DEPTHS):
        system, depth = clicked
        st.query_params.update(
            view="Missed works", system=system, depth=str(depth), outcome="too_low"
        )
        st.rerun()
    stale = benchmark.ranker != ranker_id()
    hint(
        f"{count(len(papers), 'test paper')} of {benchmark.venue}, searched by title and abstract "
        f"among {count(benchmark.library_size, 'work')}. Only named works in that library count: "
        f"{share_in_library(benchmark, objections=objections):.0%} of them. "
        "Bands are 95% intervals. Click a point for the works that it missed. "
        f"The shipped rankings were made at commit {benchmark.commit}."
        + " The search has been trained again since."
        * stale
    )
    with st.expander("The figures as a table"):
        rows = [table_row([name, *map(with_interval, curve)]) for name, curve in curves.items()]
        table(["System", *(f"First {depth}" for depth in DEPTHS)], rows)
    _breakdown(benchmark, papers)
    with st.expander("Import another system's rankings"):
        _imports(benchmark)


def _breakdown(benchmark: Benchmark, papers: Papers) -> None:
    section("Breakdown", f"Recall in the first {HEADLINE_DEPTH}, with the papers in brackets.")
    by = chosen_in_url("By", "by", {"age": "Age of the work", "area": "Area"}, width=200)
    groups = by_area(papers) if by == "area" else by_age(papers, benchmark.deadline.year)
    scores = {
        system.name: [recall(group, system, [HEADLINE_DEPTH])[0] for group in groups.values()]
        for system in benchmark.systems
    }
    names = [f"{shorten(name, 44)} ({len(group):,})" for name, group in groups.items()]
    charts.recall_by_group(names, scores)


def _imports(benchmark: Benchmark) -> None:
    papers = [{"id": paper.id, "title": paper.title} for paper in benchmark.papers]
    listed = partial(to_csv, ["id", "title"], papers)
    download_button("The papers to rank for", listed, "papers.csv")
    file = st.file_uploader(
        "JSON Lines with id and ranking, or a CSV with id, work and rank. A work is a title or id."
    )
    name = st.text_input("Name of the system", width=320, key="ranker", **KEPT)
    if st.button("Import", disabled=not file) and file:
        with errors_shown(), on_disk(file) as path:
            ranked = len(rankings.import_rankings(path, name or path.stem).rankings)
            notify(f"Imported rankings for {ranked:,} of {count(len(benchmark.papers), 'paper')}.")
            st.rerun()
    for system in (system for system in benchmark.systems if system.imported):
        st.button(plain(f"Remove {system.name}"), on_click=action(rankings.remove), args=[system])
