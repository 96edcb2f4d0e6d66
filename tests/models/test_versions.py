"""A stored stage is reused only if the models, weights and prompts behind it are the same."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from graphmind.core.engines.llm import LlmEngine
from graphmind.core.engines.llm import engine as llm_engine
from graphmind.core.engines.local import LocalEngine
from graphmind.core.models.embeddings import SentenceEmbedder, topic_vectors
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.privacy.gate import Gate
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.support.content_id import content_id
from graphmind.core.support.settings import LlmSettings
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


def test_a_model_replaced_in_its_folder_has_a_new_id(tmp_path):
    (tmp_path / "model.safetensors").write_text("first")
    before = SentenceEmbedder(tmp_path).id
    assert SentenceEmbedder(tmp_path).id == before
    (tmp_path / "model.safetensors").write_text("the second")
    assert SentenceEmbedder(tmp_path).id != before


@pytest.mark.parametrize("engine", [LocalEngine, FakeEngine])
def test_retrained_weights_change_the_version_whatever_the_engine(engine, tmp_path, monkeypatch):
    before = Pipeline(engine()).version
    monkeypatch.setattr("graphmind.core.pipeline.stages.WEIGHTS", tmp_path / "weights")
    assert Pipeline(engine()).version != before


def test_an_edited_prompt_changes_the_version(tmp_path, monkeypatch):
    settings = LlmSettings(base_url="http://127.0.0.1", extraction_model="m", assessment_model="m")
    copy = shutil.copytree(Path(llm_engine.__file__).parent, tmp_path / "llm")
    before = LlmEngine(settings, Gate(), None).version
    monkeypatch.setattr(llm_engine, "__file__", str(copy / "engine.py"))
    assert LlmEngine(settings, Gate(), None).version == before

    next((copy / "prompts").glob("*.txt")).write_text("Another question.")
    content_id.cache_clear()  # As after a restart.
    assert LlmEngine(settings, Gate(), None).version != before
