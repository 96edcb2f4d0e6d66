import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.pipeline.related.focus import Focus
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Section

PAPER = Paper(
    title="Smoothing negative sampling for knowledge graph embeddings",
    abstract="Knowledge graph embeddings rely on negative sampling. We smooth its loss.",
    sections=[Section(heading="Method", text="Negative samples are drawn and smoothed. " * 9)],
)


def on_embeddings(point):
    title = f"{point} for knowledge graph embeddings"
    return Work(id=point, title=title, abstract=f"We study {title}.")


RIVAL, *NEIGHBOURS = map(
    on_embeddings,
    ["Adversarial negative sampling", "Hyperbolic rotations", "Tensor factors", "Box geometry"],
)


@pytest.mark.parametrize("neighbour", NEIGHBOURS)
def test_a_work_on_the_same_point_beats_one_on_the_same_subject_by_every_measure(neighbour):
    focus = Focus(PAPER, [RIVAL, *NEIGHBOURS])
    ours, theirs = focus.features(RIVAL), focus.features(neighbour)
    assert [name for name in ours if ours[name] <= theirs[name]] == []


def test_a_subject_that_all_works_share_counts_for_less():
    alone = Focus(PAPER, []).features(NEIGHBOURS[0])
    among_others = Focus(PAPER, NEIGHBOURS).features(NEIGHBOURS[0])
    assert [name for name in alone if among_others[name] >= alone[name]] == []


@given(st.lists(st.text(max_size=20), max_size=3), st.text(max_size=20))
def test_any_titles_give_finite_features(around, title):
    focus = Focus(PAPER, [Work(id="w", title=text) for text in around])
    assert all(map(math.isfinite, focus.features(Work(id="x", title=title)).values()))
