"""The evidence benchmark's error browser: what reviewers named, beside what a search put first."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from graphmind.components.benchmark.evidence import HEADLINE_DEPTH, wants_objections
from graphmind.components.benchmark.parts import KEPT, hint
from graphmind.components.benchmark.uploads import on_disk
from graphmind.components.choosing import chosen_in_url, listed_in_url
from graphmind.components.notices import errors_shown, notify
from graphmind.components.text import html, joined, markup
from graphmind.components.theme import Tone
from graphmind.components.widgets import badge, download_button, eyebrow, link, note, quotation
from graphmind.core.benchmark.evidence import misses, rankings
from graphmind.core.benchmark.evidence.misses import OUTCOME_NAMES, Outcome
from graphmind.core.benchmark.evidence.rankings import (
    DEPTH,
    NamedWork,
    Ranking,
    ReviewedPaper,
    System,
)
from graphmind.core.benchmark.evidence.recall import DEPTHS
from graphmind.core.chair.objections.detection import without_markup
from graphmind.core.support.text import count, shorten

_TONES: dict[Outcome, Tone] = {"found": "accent", "too_low": "caution", "not_in_library": "neutral"}


def show() -> None:
    benchmark = rankings.load()
    systems = {system.name: system for system in benchmark.systems}
    with st.container(horizontal=True):
        system = systems[chosen_in_url("System", "system", {n: n for n in systems}, width=220)]
        depths = {str(depth): f"The first {depth}" for depth in DEPTHS}
        depth = int(chosen_in_url("Depth", "depth", depths, str(HEADLINE_DEPTH), width=160))
        objections = wants_objections()
        outcome = chosen_in_url("Outcome", "outcome", OUTCOME_NAMES, width=200)
        words = st.text_input("Find", placeholder="A paper or a work", key="find", **KEPT)
    candidates = misses.naming(words, benchmark.papers)
    if not (papers := misses.papers_with(outcome, candidates, system, depth, objections)):
        note("No paper has such a work. Choose another outcome or depth, or other words.")
        return
    left, right = st.columns([1, 2], gap="medium")
    with left:
        hint(f"{count(len(papers), 'paper')}, those with an objection first.")
        chosen = listed_in_url("Paper", "case", {paper.id: paper.title for paper in papers})
        _download("Export all of these", papers, system, depth)
    with right, st.container(border=True):
        _case(next(paper for paper in candidates if paper.id == chosen), system, depth)


def _case(paper: ReviewedPaper, system: System, depth: int) -> None:
    ranking, said = system.rankings.get(paper.id, Ranking()), misses.sentences()
    forum = link("OpenReview", f"https://openreview.net/forum?id={paper.id}")
    html(
        '<h2 class="gm-section" dir="auto">{}</h2><p class="gm-muted gm-small">{}</p>',
        paper.title,
        joined([paper.area[:1].upper() + paper.area[1:], forum], " · "),
    )
    eyebrow("What the reviewers named")
    works = [
        _named(work, ranking, depth, " ".join(said.get(paper.id, {}).get(work.id, ())))
        for work in sorted(paper.named, key=lambda work: not work.objected)
    ]
    html('<div class="gm-stack">{}</div>', joined(works))
    eyebrow(f"What {system.name} put first")
    titles = joined([markup("<li>{}</li>", title) for title in ranking.first])
    html('<ol class="gm-list">{}</ol>', titles or "It gave no ranking for this paper.")
    _download("Export this case", [paper], system, depth)
    if not said:
        _install_sentences()


def _named(work: NamedWork, ranking: Ranking, depth: int, said: str) -> Markup:
    outcome, rank = misses.outcome(work, ranking, depth), ranking.ranks.get(work.id)
    place = f"rank {rank}" if rank else f"not in the first {DEPTH}" if work.in_library else ""
    marks = [
        badge(joined([OUTCOME_NAMES[outcome], place], ": "), _TONES[outcome]),
        badge("Objection", "not_novel", "It did this first.") if work.objected else Markup(),
    ]
    return markup(
        '<div><p>{} <span class="gm-muted">{}</span> {}</p>{}</div>',
        work.title,
        work.year or "",
        joined(marks, " "),
        quotation(shorten(without_markup(said), 600), "A reviewer") if said else "",
    )


def _download(label: str, papers: list[ReviewedPaper], system: System, depth: int) -> None:
    content = partial(misses.export, papers, system, depth)
    download_button(label, content, "named-works.csv", "text/csv")


def _install_sentences() -> None:
    with st.expander("Show what the reviewers wrote"):
        hint("Their sentences do not ship. Install the set of named works, such as named.jsonl.xz.")
        if file := st.file_uploader("The set of named works", label_visibility="collapsed"):
            with errors_shown(), on_disk(file) as path:
                papers = count(misses.install_sentences(path), "paper")
                notify(f"Installed the reviewers' sentences for {papers}.")
                st.rerun()
