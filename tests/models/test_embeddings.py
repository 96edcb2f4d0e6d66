import socket

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.cli import main
from graphmind.core.language.words import words
from graphmind.core.models import embeddings
from graphmind.core.models.embeddings import SentenceEmbedder, model_ready, topic_vectors
from graphmind.core.models.topics import TopicModel, Vocabulary
from graphmind.core.support.errors import EngineFailed

pytestmark = pytest.mark.slow


TEXTS = ["We prune a network's weights.", "Sparse models are smaller.", "Bandits have low regret."]


def sentence_vectors(texts):
    return SentenceEmbedder().embed(texts)


@pytest.mark.parametrize("embed", [topic_vectors, sentence_vectors])
def test_related_texts_are_closer(embed):
    pruning, sparsity, bandits = embed(TEXTS)
    assert pruning @ pruning == pytest.approx(1, abs=1e-5)
    assert pruning @ sparsity > pruning @ bandits + 0.1
    assert embed([]).shape == (0, len(pruning))


@given(st.text())
def test_a_topic_vector_has_length_one_unless_there_are_no_words(text):
    assert np.linalg.norm(topic_vectors([text])) == pytest.approx(
        min(1, len(words(text))), abs=1e-5
    )


def test_spelling_that_does_not_change_the_words_does_not_change_the_vector():
    plain, typeset = topic_vectors(
        ["efficient naive policy", "The Eﬃcient, \\emph{Naïve} Policies"]
    )
    assert plain == pytest.approx(typeset)


def test_saved_weights_keep_their_directions(tmp_path):
    table = np.random.default_rng(0).standard_normal((3, 64), dtype=np.float32)
    model = TopicModel(Vocabulary({"graph": 0, "net": 1, "graph net": 2}), table, table[:, 0])
    model.save(tmp_path / "model.npz")
    loaded = TopicModel.load(tmp_path / "model.npz")
    terms = loaded.vocabulary.terms("Graph nets")
    assert terms.tolist() == [0, 1, 2]
    assert model.embed([terms])[0] @ loaded.embed([terms])[0] > 0.98


def test_a_text_seen_before_does_not_need_the_model(monkeypatch):
    first = sentence_vectors(TEXTS)
    monkeypatch.setattr(SentenceEmbedder, "load", lambda _: pytest.fail("The model was loaded"))
    assert np.array_equal(sentence_vectors([TEXTS[2], TEXTS[0], TEXTS[2]]), first[[2, 0, 2]])


def test_a_model_on_disk_loads_without_the_network(monkeypatch):
    SentenceEmbedder().path()
    embeddings._load.cache_clear()
    attempts = []
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: attempts.append(address))
    assert model_ready()
    assert "is ready" in CliRunner().invoke(main, ["models"]).stdout
    assert attempts == []


@pytest.mark.parametrize("folder", ["absent", "."])
def test_a_folder_without_a_model_says_what_to_do(monkeypatch, tmp_path, folder):
    sentence_vectors(TEXTS)  # Another model's vectors must not be served from the cache.
    monkeypatch.setenv("GRAPHMIND_EMBEDDING_MODEL", str(tmp_path / folder))
    with pytest.raises(EngineFailed, match="Set GRAPHMIND_EMBEDDING_MODEL"):
        sentence_vectors(TEXTS)


def test_a_download_is_announced_and_its_failure_explained(monkeypatch, capsys):
    def offline(*_):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    assert not model_ready()
    with pytest.raises(EngineFailed, match="graphmind models"):
        sentence_vectors(TEXTS)
    assert "Downloading" in capsys.readouterr().err
