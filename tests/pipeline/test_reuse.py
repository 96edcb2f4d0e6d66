"""A stored stage is reused only if the code, models, weights and prompts behind it are the same."""

from dataclasses import dataclass
from pathlib import Path

import pytest

import graphmind.core
from graphmind.core.models.embeddings import SentenceEmbedder, topic_vectors
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.support.content_id import content_id
from helpers.fakes import FakeEngine, FakeSource

PAPER = Paper(title="Sparse routing", abstract="We route tokens to a few experts with a gate.")
WORK = Work(id="w", title="Birds", abstract="We route image patches to experts.", year=2020)


@dataclass
class CountingEmbedder:
    id: str
    calls: int = 0

    def embed(self, texts):
        self.calls += 1
        return topic_vectors(texts)


def embeddings_made(memo, name):
    embedder = CountingEmbedder(name)
    Pipeline(FakeEngine(), [FakeSource([WORK])], embedder=embedder, memo=memo).run(PAPER)
    return embedder.calls


def test_another_embedder_does_not_reuse_stored_stages():
    memo = {}
    first, again, other = (embeddings_made(memo, name) for name in ("one", "one", "other"))
    assert first == other > again


def test_a_model_replaced_in_its_folder_has_a_new_id(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHMIND_EMBEDDING_MODEL", str(tmp_path))
    (tmp_path / "model.safetensors").write_text("first")
    before = SentenceEmbedder().id
    assert SentenceEmbedder().id == before
    (tmp_path / "model.safetensors").write_text("the second")
    assert SentenceEmbedder().id != before


@pytest.mark.parametrize(
    "changed",
    [
        "models/weights/ranker.npz",
        "library/ranking/ranker.py",
        "works/dates.py",
        "records/venues.toml",
        "engines/llm/prompts/graph.txt",
    ],
)
def test_no_stage_is_reused_after_a_file_of_the_product_changes(changed, monkeypatch, request):
    memo, engine, read = {}, FakeEngine(), Path.read_bytes
    file = Path(graphmind.core.__file__).parent / changed
    request.addfinalizer(content_id.cache_clear)

    def stages_after_a_restart():
        content_id.cache_clear()
        Pipeline(engine, [FakeSource([WORK])], embedder=CountingEmbedder("one"), memo=memo).run(
            PAPER
        )
        return len(memo)

    first = stages_after_a_restart()
    assert stages_after_a_restart() == first
    monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + b"!" * (path == file))
    assert stages_after_a_restart() == 2 * first
