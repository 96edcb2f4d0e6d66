"""Training and measuring the library's search, end to end on a little invented data."""

import datetime as dt
import json
import random

import numpy as np
import pytest

from graphmind.core.lab.measure import library as costs
from graphmind.core.lab.measure import search, search_next_year
from graphmind.core.lab.training import embeddings, ranker
from graphmind.core.lab.training._listwise import Example, fit_linear, fit_network
from graphmind.core.library.ranking.ranker import Ranker
from graphmind.core.models.topics import TopicModel
from graphmind.core.records.query import Query

SUBJECTS = [
    ["bandit", "regret", "arm", "reward", "exploration", "optimism", "delay", "feedback"],
    ["pruning", "sparse", "filter", "compression", "weight", "channel", "magnitude", "mask"],
    ["translation", "corpus", "bilingual", "sentence", "decoder", "lexicon", "fluency", "word"],
]


pytestmark = pytest.mark.slow


@pytest.fixture
def tiny(tmp_path):
    choose = random.Random(0).choices

    def paper(number):
        subject = SUBJECTS[number % 3]
        title, abstract = " ".join(choose(subject, k=4)), " ".join(choose(subject, k=25))
        return {"id": str(number), "title": f"{title} {number}", "abstract": abstract}

    works = [paper(n) | {"year": 2020, "authors": [f"Author {n % 9}"]} for n in range(30)]
    splits = ["train", "train", "dev", "test"] * 3
    preprints = [paper(n) | {"year": 2022, "venue": "arXiv"} for n in range(30, 45)]

    def named(work, in_library):
        given = {"work": work["id"], "work_title": work["title"], "in_library": in_library}
        return given | {"earlier": True, "relation": "overlap"}

    reviewed = [
        works[n]
        | {"abstract": f"{SUBJECTS[n % 3][0]} " * 20}  # Or its answers would be taken for copies.
        | {"venue": "ICLR", "year": 2023 if n in (0, 1, 4) else 2024, "split": split}
        | {"named": [named(works[n + 15], True), named(preprints[n], False)]}
        for n, split in enumerate(splits)
    ]
    citing = {"sentences": ["Bandit regret is known."], "cites": {"27": [0], "28": []}}
    files = {
        "library/papers": works,
        "preprints/papers": preprints,
        "prior-art/named": reviewed,
        "prior-art/named-preprints": preprints,
        "prior-art/citations": [row | citing | {"work": row["id"]} for row in reviewed],
        "benchmark/papers": [works[20] | {"split": "test"}, works[21] | {"split": "train"}],
        "blind/papers": [{"title": works[22]["title"].upper()}],
    }
    for name, rows in files.items():
        path = tmp_path / f"{name}.jsonl"
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(map(json.dumps, rows)))
    return tmp_path


def test_held_out_papers_are_not_trained_on(tiny):
    kept = {int(paper["id"]) for paper in embeddings.training_papers(tiny)}
    assert set(range(30)) - kept == {2, 3, 6, 7, 10, 11, 20, 22}


def test_topic_vectors_learn_which_words_go_together(tiny):
    embeddings.train(tiny, tiny)
    model = TopicModel.load(tiny / "topics.npz")
    vectors = model.embed([model.vocabulary.terms(word) for words in SUBJECTS for word in words])
    subject = np.repeat(range(3), 8)
    alike, same = vectors @ vectors.T, subject[:, None] == subject
    assert alike[same & ~np.eye(24, dtype=bool)].mean() > alike[~same].mean()


def test_the_ranker_remembers_the_train_split_only(tiny):
    ranker.train(tiny, tiny)
    trained = Ranker.load(tiny / "ranker.npz")
    assert len(trained.precedents.titles) == 6
    assert np.isfinite(trained.network.score(trained.network.mean[None])).all()


def test_the_network_learns_what_marks_a_named_work():
    shortlists = np.random.default_rng(0).standard_normal((320, 12, 3), dtype=np.float32)
    best = shortlists[:, :, 1].argmax(axis=1)
    wanted = np.eye(12, dtype=np.float32)[best]
    examples = list(map(Example, shortlists, wanted))
    network = fit_network(examples)
    assert fit_linear(examples).argmax() == 1
    assert np.mean(network.score(shortlists).argmax(axis=1) == best) > 0.7


def test_recall_is_measured_on_the_test_split(tiny):
    headline, *_ = search.measure(tiny)
    assert (headline.value, headline.note[:8]) == (1, "3 papers")
    assert [figure.note[:8] for figure in search_next_year.measure(tiny)] == ["3 papers"]


def test_costs_are_measured_at_both_sizes(tiny, monkeypatch):
    def size(library, _):
        found = library.similar(
            Query(title="Bandit regret", abstract="", before=dt.date(2024, 1, 1)), 200
        )
        return {costs._ASSESSMENT: len(library), "found": len(found)}

    monkeypatch.setattr(costs, "LARGE", 100)
    monkeypatch.setattr(costs, "_costs", size)
    _, works, found, _ = costs.measure(tiny)
    assert (works.baseline, works.value) == (30, 100)
    assert found.value > found.baseline > 0
