"""The verdict: for each conference, a ridge regression that counts the nearest years most.

Reviewers' mean scores are less noisy than labels, so the regression is on the score. Its held-out
predictions then give the probability, the percentiles and the track record.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from graphmind.core.benchmark import datasets
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.engines.local import features
from graphmind.core.engines.local.verdict import LIMIT, Conference, Term, Weights
from graphmind.core.library import Library
from graphmind.core.library.facts import title_hash
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.linear import Linear
from graphmind.core.models.topics import Vectors
from graphmind.core.records.paper import Paper
from graphmind.core.records.verdict import Tally
from graphmind.core.support.errors import BadInput

Array = NDArray[Any]

CONFERENCES = ("iclr2022", "iclr2024", "iclr2026")  # The sets that have rejected papers.
ACCEPTED_ONLY = ("iclr2023", "neurips2022", "neurips2023", "neurips2025")
ACCEPTED_WEIGHT, WEIGHT_A_YEAR_AWAY = 0.6, 0.7
OVERALL_SHARE = 0.3  # A little of the overall score steadies the target.
TOPIC_SCALE, MEASURE_SCALE, PENALTY = 0.4, 0.04, 8.0
MIN_PAPERS_WITH_PHRASE = 10
FOLDS = 5
SEARCHED, COPY = 30, 0.93  # Works to count age from, and the cosine of a retitled version.


class Papers(NamedTuple):
    """Scored papers and what the verdict measures of them, a row each."""

    scored: list[ScoredPaper]
    sets: Array
    texts: list[str]
    topics: Vectors
    measures: Array  # Those of style, then the age of the nearest works.


def train(data: Path, out: Path) -> None:
    save(read_papers(data, (*CONFERENCES, *ACCEPTED_ONLY), "train"), out)


def read_papers(data: Path, names: Sequence[str], split: datasets.Split) -> Papers:
    members = [
        (name, paper)
        for name in names
        for paper in datasets.load(data / "benchmark" / f"{name}.jsonl.xz", split)
        if paper.scores and paper.abstract
    ]
    sets, scored = np.array([name for name, _ in members]), [paper for _, paper in members]
    lines = [features.abstract_lines(Paper(title=p.title, abstract=p.abstract)) for p in scored]
    texts = [" ".join([f"{p.title}.", *own]) for p, own in zip(scored, lines, strict=True)]
    styles = [features.style(p.title, own) for p, own in zip(scored, lines, strict=True)]
    topics, ages = topic_vectors(texts), np.zeros(len(scored))
    for name in set(names) & set(CONFERENCES):
        rows = np.flatnonzero(sets == name)
        ages[rows] = [*map(features.age, nearest_years([scored[i] for i in rows], topics[rows]))]
    return Papers(scored, sets, texts, topics, np.column_stack([styles, ages]))


def nearest_years(papers: Sequence[ScoredPaper], topics: Vectors) -> list[list[int]]:
    """For one conference's papers, by topic alone: the whole search would take hours."""
    if (index := Library.default().index()) is None:
        raise BadInput(f"The verdict is fitted with the library. {Library.default().skip_reason()}")
    assert papers[0].submitted, "The benchmark's sets have deadlines."
    earlier = index.earlier(papers[0].submitted, undated=False)
    vectors, facts = index.vectors[earlier], index.facts[earlier]
    titles, years, found = facts["title"].copy(), facts["year"].copy(), []
    for start in range(0, len(papers), 200):
        block = topics[start : start + 200] @ vectors.T
        for paper, cosines in zip(papers[start:], block, strict=False):
            near = np.argpartition(cosines, -2 * SEARCHED)[-2 * SEARCHED :]
            near = near[(titles[near] != title_hash(paper.title)) & (cosines[near] < COPY)]
            found.append(years[near[np.argsort(-cosines[near])][:SEARCHED]].tolist())
    return found


def save(papers: Papers, out: Path) -> None:
    tfidf = TfidfVectorizer(analyzer=features.phrases, min_df=MIN_PAPERS_WITH_PHRASE)
    words = tfidf.fit_transform(papers.texts).astype(np.float32)
    names = [name for name in CONFERENCES if name in papers.sets]
    means, spreads = _moments(papers)
    standardised = np.clip((papers.measures - means) / spreads, -LIMIT, LIMIT)
    of_set = papers.sets[:, None] == np.unique(papers.sets)  # Each set has its own intercept.
    dense = np.hstack([TOPIC_SCALE * papers.topics, MEASURE_SCALE * standardised, of_set])
    fits = [_fit(papers, name, words, dense.astype(np.float32)) for name in names]
    scale, intercepts = _calibrate(fits)

    conferences = []
    for name, fit, intercept in zip(names, fits, intercepts, strict=True):
        own = papers.sets == name
        first, size = int(own.argmax()), papers.topics.shape[1]
        topic = scale * TOPIC_SCALE * fit.of_dense[:size]
        weights = scale * MEASURE_SCALE * fit.of_dense[size:]
        *style, age = (
            Term(mean=mean, spread=spread, weight=weight)
            for mean, spread, weight in zip(means[first], spreads[first], weights, strict=False)
        )
        log_odds = scale * fit.held_out + intercept
        fifth = np.searchsorted(np.percentile(log_odds, [20, 40, 60, 80]), log_odds)
        conferences.append(
            Conference(
                name=f"{papers.scored[first].venue} {papers.scored[first].year}",
                deadline=papers.scored[first].submitted,
                intercept=intercept,
                typical_wording=scale * np.mean(words[own] @ fit.of_words),
                typical_topic=np.mean(papers.topics[own] @ topic),
                topic=topic.astype(float).round(4),
                style=style,
                age=age,
                percentiles=np.percentile(log_odds, range(2, 100)).round(4),
                fifths=[
                    Tally(papers=(fifth == n).sum(), novel=fit.labels[fifth == n].sum())
                    for n in range(5)
                ],
            )
        )
    Linear(
        classes=(*(conference.name for conference in conferences), "squared"),
        rows={phrase: row for row, phrase in enumerate(tfidf.get_feature_names_out())},
        weights=np.column_stack([*(scale * f.of_words * tfidf.idf_ for f in fits), tfidf.idf_**2]),
        bias=np.zeros(len(fits) + 1, dtype=np.float32),
    ).save(out / "verdict_wording.npz")
    (out / "verdict.json").write_text(Weights(conferences=conferences).model_dump_json(), "utf-8")


class _Fit(NamedTuple):
    of_words: Array
    of_dense: Array
    held_out: Array  # For the conference's own papers, centred, each from a fit that lacked it.
    labels: Array


def _fit(papers: Papers, name: str, words: Any, dense: Array) -> _Fit:
    own, targets = papers.sets == name, _targets(papers)
    years = np.array([paper.year for paper in papers.scored])
    weights = WEIGHT_A_YEAR_AWAY ** abs(years - years[own][0])
    weights *= np.where(np.isin(papers.sets, ACCEPTED_ONLY), ACCEPTED_WEIGHT, 1)
    fold, held_out = np.arange(len(own)) % FOLDS, np.zeros(len(own))
    for number in range(FOLDS):
        unseen = own & (fold == number)
        of_words, of_dense = _ridge(words, dense, targets, weights * ~unseen)
        scores = words @ of_words + dense @ of_dense
        held_out[unseen] = scores[unseen] - scores[own].mean()
    labels = np.array([paper.label for paper in papers.scored])
    return _Fit(*_ridge(words, dense, targets, weights), held_out[own], labels[own])


def _ridge(words: Any, dense: Array, targets: Array, weights: Array) -> tuple[Array, Array]:
    """By conjugate gradients. Joining the two blocks in one sparse matrix would be far slower."""
    split, weights = words.shape[1], weights.astype(np.float32)

    def back(values: Array) -> Array:
        return np.concatenate([(weights * values) @ words, (weights * values) @ dense])

    normal = LinearOperator(
        (split + dense.shape[1],) * 2,
        lambda x: back(words @ x[:split] + dense @ x[split:]) + PENALTY * x,
        dtype=np.float32,
    )
    solution, _ = cg(normal, back(targets.astype(np.float32)), rtol=1e-3)
    return solution[:split], solution[split:]


def _targets(papers: Papers) -> Array:
    scores = np.array(
        [(p.panel_score, np.mean([r.overall or 0 for r in p.reviews])) for p in papers.scored]
    )
    means, spreads = _moments(papers._replace(measures=scores))
    return np.asarray((scores - means) / spreads @ [1 - OVERALL_SHARE, OVERALL_SHARE])


def _moments(papers: Papers) -> tuple[Array, Array]:
    """For each paper, the mean and the standard deviation of each measure in its own set."""
    names, place = np.unique(papers.sets, return_inverse=True)
    groups = [papers.measures[papers.sets == name] for name in names]
    means, spreads = (np.array([f(group, axis=0) for group in groups]) for f in (np.mean, np.std))
    return means[place], spreads[place].clip(1e-9)


def _calibrate(fits: Sequence[_Fit]) -> tuple[float, Array]:
    """From scores to log-odds: one slope, and an intercept for each conference."""
    of_conference = sparse.block_diag([np.ones((len(fit.labels), 1)) for fit in fits]).toarray()
    inputs = np.column_stack([np.concatenate([fit.held_out for fit in fits]), of_conference])
    model = LogisticRegression(C=100, fit_intercept=False)
    model.fit(inputs, np.concatenate([fit.labels for fit in fits]))
    return float(model.coef_[0, 0]), model.coef_[0, 1:]
