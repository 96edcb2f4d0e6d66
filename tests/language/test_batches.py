import random

import pytest

from graphmind.core.language.batches import Batch
from graphmind.core.library.bm25 import stems
from graphmind.core.models.topics import topic_model

PIECES = [
    *("Neural", "networks", "language", "models", "the", "Schrödinger", "ﬁne-tuning", "a_b", "3D"),
    *("(https://example.org/A_b)", "\\textbf{Graph}", "e\u0301", "深度", "x" * 70),
    *(" ", " ", " ", " ", " ", ", ", "-", "\n", "\u00a0", "—"),
]


def test_a_batch_is_analysed_as_each_text_alone_would_be():
    rng, vocabulary = random.Random(0), topic_model().vocabulary
    texts = ["", *("".join(rng.choices(PIECES, k=rng.randrange(12))) for _ in range(500)), ""]
    batch = Batch(texts)
    terms = [each.tolist() for each in vocabulary.terms_of_many(batch)]
    assert terms == [vocabulary.terms(text).tolist() for text in texts]
    assert [t.split() for t in batch.rewritten(stems)] == [stems(text).split() for text in texts]


def test_many_papers_get_the_vectors_that_each_would_alone():
    model = topic_model()
    texts = [("Sparse language models", "We prune zqx networks."), ("", ""), ("Bandits", "")]
    papers = [model.paper_terms(*pair) for pair in texts]
    assert model.embed_many(papers) == pytest.approx(model.embed_papers(papers), abs=1e-6)
